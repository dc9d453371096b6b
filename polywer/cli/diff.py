"""polywer diff"""

import argparse

from polywer.cli import CHECK_FAILED
from polywer.replay.differences import saved_differences
from polywer.replay.stored import SavedRun
from polywer.support.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A.json", help="a saved --json result, or a recipe alone")
    parser.add_argument("second", metavar="B.json")
    parser.add_argument(
        "--check", action="store_true", help="exit with 1 if the recipes or the references differ"
    )


def run(args: argparse.Namespace) -> int:
    found = saved_differences(SavedRun(args.first), SavedRun(args.second))
    if not any(found):
        print("The two do not differ.")
        return 0
    print(printable(f"{args.first} against {args.second}"))
    for title, lines in (
        ("The recipes differ:", found.recipes),
        ("The references differ:", found.references),
        ("Outside the digests:", found.others),
    ):
        if lines:
            print(f"\n{title}", *(f"  {printable(line)}" for line in lines), sep="\n")
    comparable = not (found.recipes or found.references)
    print(
        "\nThe recipes are the same." if comparable else "\nThe scores cannot be ranked together."
    )
    return CHECK_FAILED if args.check and not comparable else 0
