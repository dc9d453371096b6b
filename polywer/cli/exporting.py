"""--export and --html, which `score` and `compare` share."""

import argparse
import os
from typing import TYPE_CHECKING

from polywer.cli.settings import options_of
from polywer.errors import SettingsError
from polywer.locales.loading import is_path, load_locale
from polywer.output.files import check_output
from polywer.scoring.results import Report

if TYPE_CHECKING:
    from polywer.comparison.model import Comparison


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--export",
        metavar="FILE",
        help="write a row for each utterance to a .csv, .jsonl or .parquet file",
    )
    parser.add_argument(
        "--html",
        metavar="FILE",
        help="write a report with charts and marked transcripts, as one file that works offline",
    )
    parser.add_argument(
        "--audio",
        metavar="FOLDER",
        help="sound files for the --html report to play, named after the ids or recordings "
        "(default: those that a table's audio column names)",
    )


def check(args: argparse.Namespace) -> None:
    """Fails before scoring if an output file could not be written afterwards."""
    if args.export:
        from polywer.output.export import writer_for

        writer_for(args.export)
    if args.audio is not None:
        from polywer.output.html.audio import check_folder

        if not args.html:
            raise SettingsError("--audio is for the report. Give --html FILE too.")
        check_folder(args.audio)
    paths = [path for path in (args.export, args.html) if path is not None]
    for path in paths:
        check_output(path, _inputs(args))
    if len(paths) > len(set(map(os.path.realpath, paths))):
        raise SettingsError("--export and --html name the same file. Give each its own.")


def write(args: argparse.Namespace, report: Report, comparison: "Comparison | None" = None) -> None:
    if args.export:
        from polywer.output.utterance_data import export

        export(report, args.export, _inputs(args))
    if args.html:
        from polywer.output.html.document import to_html

        to_html(comparison or report, args.html, _inputs(args), args.audio)


def _inputs(args: argparse.Namespace) -> list[str]:
    """Every file that the run may read. Any option's value may name one."""
    values = [args.recipe and args.recipe.path, args.config, getattr(args, "baseline", None)]
    for value in options_of(args).values():
        values += value if isinstance(value, list) else [value]
    if args.normalizer:
        module = args.normalizer.rpartition(":")[0]
        values += [module, f"{module.replace('.', '/')}.py"]
    given = args.locale if isinstance(args.locale, list) else filter(None, [args.locale])
    locale = {
        str(path.parent) for each in filter(is_path, given) for path in load_locale(each).files
    }
    return [*args.paths, *locale, *filter(os.path.isfile, filter(None, values))]
