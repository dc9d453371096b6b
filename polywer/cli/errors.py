"""polywer errors"""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from polywer.api.listing import TOP, Changes, Listing, list_changes, list_errors
from polywer.cli import inputs, settings
from polywer.cli.printing import print_notes
from polywer.components.registry import registry
from polywer.errors import SettingsError, unknown
from polywer.listing.errors import ORDERS
from polywer.output.listing.style import VIEWS, Style
from polywer.scoring.results import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)
    add = parser.add_argument_group("what to print").add_argument
    add(
        "--against",
        metavar="OLD",
        help="list what the other systems fixed and introduced, against this system or its file",
    )
    add(
        "--view",
        choices=VIEWS,
        default="aligned",
        help="aligned texts and then a summary (default), a line for each error, or the summary",
    )
    add(
        "--sort",
        type=str.lower,
        default="input",
        metavar="ORDER",
        help="the order of the pairs: input (default), rate, errors, or a metric such as semantic",
    )
    add("--limit", type=int, metavar="N", help="list only the first N pairs of each system")
    add("--id", action="append", default=[], help="list only this pair; may be repeated")
    add(
        "--top",
        type=int,
        default=TOP,
        metavar="N",
        help="rows in each table of the summary (default: %(default)s)",
    )
    add(
        "--context",
        type=int,
        metavar="COLUMNS",
        help="aligned text on each side of an error (default: a short pair whole, else 30)",
    )
    add("--width", type=int, metavar="COLUMNS", help="default: the terminal's")
    add(
        "--color",
        choices=("auto", "always", "never"),
        default="auto",
        help="default: in a terminal, unless NO_COLOR is set",
    )
    add("--json", action="store_true", help="print every error and the summary as JSON")


def run(args: argparse.Namespace) -> None:
    style = Style(
        view=args.view,
        context=args.context,
        limit=args.limit,
        width=args.width,
        color=args.color == "always" or (args.color == "auto" and _wants_colour()),
    )
    if args.sort not in ORDERS and not args.recipe:
        if not registry().has("metric", args.sort):
            metrics = [entry.component.name for entry in registry().all("metric")]
            raise SettingsError(unknown("order", args.sort, [*ORDERS, *metrics]))
        settings.add_metrics(args, [args.sort])
    report = settings.score(args, utterances=True)
    choices = {"top": args.top, "sort": args.sort, "ids": args.id}
    listing: Listing | Changes
    if args.against is None:
        listing = list_errors(report, **choices)
    else:
        listing = list_changes(report, _system_named(args.against, report), **choices)
    if args.json:
        print(json.dumps(listing.to_dict(), indent=2))
    elif text := listing.to_text(**asdict(style)):
        print(text)
    print_notes(report.notes)


def _system_named(given: str, report: Report) -> str:
    """A system goes by its name, or by the path that it alone was read from."""
    path = os.path.realpath(given)
    read = (record for record in report.inputs if os.path.realpath(record["path"]) == path)
    systems = {record["system"] for record in read if "system" in record}
    is_name = any(result.system == given for result in report)
    if not (systems or is_name) and Path(given).exists():
        raise SettingsError(
            f"--against chooses one of the systems, and {given} is not among them. Give it after "
            "the reference too."
        )
    return str(systems.pop()) if len(systems) == 1 and not is_name else given


def _wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not refused
