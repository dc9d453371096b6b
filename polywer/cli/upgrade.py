"""polywer upgrade"""

import argparse
import json
import sys
from dataclasses import asdict

from polywer.api.upgrade import upgrade
from polywer.cli import inputs, settings
from polywer.cli.printing import print_notes
from polywer.output.files import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("saved", metavar="SAVED.json", help="a saved --json result or comparison, or a recipe")
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help="the files to score (default: those that it names, if they are unchanged)",
    )
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="where to write the new result, which may be SAVED.json (default: standard output)",
    )
    add("--recipe-only", action="store_true", help="upgrade the settings, and score nothing")
    add("-l", "--locale", help="another locale, or the folder if SAVED.json has no copy of it")
    add(
        "--set",
        action="append",
        default=[],
        metavar="STEP.OPTION=VALUE",
        help="replace a saved option, or add one",
    )
    add("--normalizer", metavar="MODULE:NAME", help="your own, if SAVED.json was made with one")
    add("-j", "--jobs", type=int, metavar="N", help="cores to use on large input (default: all)")
    inputs.add_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.output:
        check_output(args.output, args.paths)
    upgraded = upgrade(
        args.saved,
        *args.paths,
        locale=args.locale,
        options=settings.set_options(args),
        normalizer=args.normalizer,
        recipe_only=args.recipe_only,
        progress=True,
        workers=args.jobs,
        **asdict(inputs.options_of(args)),
    )
    if args.output:
        upgraded.save(args.output)
    else:
        print(json.dumps(upgraded.to_dict(), indent=2))
    print(upgraded, file=sys.stderr)
    if upgraded.report is not None:
        print_notes(upgraded.report.notes)
