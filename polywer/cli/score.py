"""polywer score"""

import argparse
import json

from polywer.cli import inputs, settings
from polywer.score_table import score_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the scores and recipes as JSON")


def run(args: argparse.Namespace) -> None:
    report = inputs.score_inputs(args, settings.scorer_maker(args), False)
    print(json.dumps(report.to_dict(), indent=2) if args.json else score_table(report))
    if not args.json:
        print(f"\n{inputs.describe(report.inputs)}")
    settings.print_notes(report.notes)
