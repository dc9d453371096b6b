"""--export, which `score` and `compare` share."""

import argparse

from polywer.cli.settings import term_lists
from polywer.results import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--export",
        metavar="FILE",
        help="write a row for each utterance to a .csv, .jsonl or .parquet file",
    )


def check(args: argparse.Namespace) -> None:
    """Fails before the scoring if the file could not be written after it."""
    if args.export:
        from polywer.export import writer_for
        from polywer.output import check_output

        writer_for(args.export)
        check_output(args.export, _inputs(args))


def write(args: argparse.Namespace, report: Report) -> None:
    if args.export:
        from polywer.export import export

        export(report, args.export, _inputs(args))


def _inputs(args: argparse.Namespace) -> list[str]:
    return [*args.paths, *term_lists(args).values(), *filter(None, [args.equivalents, args.recipe])]
