"""polywer requirements"""

import argparse

from polywer.api.upgrade import requirements


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("saved", metavar="SAVED.json", help="a saved --json result, or a recipe")


def run(args: argparse.Namespace) -> None:
    print(requirements(args.saved), end="")
