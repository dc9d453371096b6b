"""polywer compare"""

import argparse
import json
from dataclasses import fields, replace
from functools import partial

from polywer.api.comparison import Comparison
from polywer.cli import exporting, inputs, settings
from polywer.cli.printing import describe_inputs, print_notes
from polywer.comparison.assemble import compare_report, without_utterances
from polywer.comparison.model import CORRECTIONS, Method
from polywer.comparison.saved import restored_method, saved_method
from polywer.output.comparison.tables import DETAILS

_FORMATS = ("text", "markdown", "latex", "csv", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)
    add = parser.add_argument_group("how to compare").add_argument
    add("--against", metavar="SYSTEM", help="test against this system (default: the best)")
    add(
        "--by",
        metavar="COLUMN",
        action="append",
        help="break the scores down by speaker, file or any column; may be repeated",
    )
    add(
        "--resample",
        metavar="UNIT",
        help="utterance, block, or a column whose rows are drawn together (default: speakers or "
        "recordings where given, blocks for a few long documents, else utterances)",
    )
    add("--resamples", metavar="N", type=int, help=f"default: {Method.resamples}")
    add("--seed", metavar="N", type=int, help=f"default: {Method.seed}")
    add(
        "--correction",
        choices=CORRECTIONS,
        help="correct for the tests in the whole table (default), or in each test set and metric",
    )
    parser.add_argument("--format", choices=_FORMATS, default="text", help="default: text")
    parser.add_argument(
        "--json", action="store_const", dest="format", const="json", help="short for --format json"
    )
    parser.add_argument(
        "--detail",
        choices=DETAILS,
        help="summary: the averages and a grid of main rates; none: the whole grid; main, all: "
        "also each test set's intervals and spread, for those metrics (default: what fits)",
    )
    exporting.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    given = {field.name: getattr(args, field.name) for field in fields(Method)}
    given = {name: value for name, value in given.items() if value is not None}
    method = Method(**given)
    exporting.check(args)
    if args.recipe:
        method = replace(saved_method(args.recipe) or method, **given)
    # Whether a saved --by or --resample applies is known only once all the files have been read.
    may_not_apply = args.recipe and (method.by or method.resample != Method.resample)
    needs_texts = bool(args.export or args.html or may_not_apply)
    report = settings.score(
        args, utterances=needs_texts or partial(without_utterances, method=method)
    )
    if args.recipe:
        method, notes = restored_method(args.recipe, report, given)
        report = replace(report, notes=[*report.notes, *notes])
    comparison = Comparison.of(compare_report(report, method, report.reading["missing"]))
    exporting.write(args, comparison.report, comparison)
    print(_written(comparison, args.format, args.detail))
    print_notes(comparison.notes)


def _written(comparison: Comparison, form: str, detail: str | None) -> str:
    if form == "json":
        return json.dumps(comparison.to_dict(), indent=2)
    if form == "csv":
        return comparison.to_csv().removesuffix("\n")
    if form == "markdown":
        return comparison.to_markdown(detail)
    if form == "latex":
        return comparison.to_latex(detail)
    return f"{comparison.to_text(detail=detail)}\n\n{describe_inputs(comparison.report.inputs)}"
