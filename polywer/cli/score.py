"""polywer score"""

import argparse
import json

from polywer.cli import exporting, gating, inputs, settings
from polywer.errors import SettingsError
from polywer.reports.score_table import score_table
from polywer.reports.terminal import printable
from polywer.results import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)
    exporting.add_arguments(parser)
    gating.add_arguments(parser)
    output = parser.add_argument_group("what to print").add_mutually_exclusive_group()
    output.add_argument(
        "--format",
        choices=("table", "json", "kaldi", "methods"),
        help="a table (default), JSON, the %%WER and %%SER lines of Kaldi's compute-wer, or a "
        "sentence for a paper's methods section",
    )
    output.add_argument(
        "--json",
        action="store_const",
        const="json",
        dest="format",
        help="the same as --format json: the scores, with their recipes and inputs",
    )


def run(args: argparse.Namespace) -> int:
    exporting.check(args)
    kaldi = args.format == "kaldi"
    if kaldi and not args.metric and not args.recipe:
        args.metric = ["wer"]
    if kaldi and len(settings.metrics_of(args) or ()) > 1:
        raise SettingsError("--format kaldi prints one metric. Give -m once, such as -m cer.")
    bar = gating.bar_of(args)
    report = settings.score(args, utterances=kaldi or bool(args.export or args.html))
    # Before any output, so that a gate that cannot be judged leaves just its message.
    verdict = bar.judge(report) if bar else None
    (_print_kaldi if kaldi else _print)(args, report)
    return gating.conclude(verdict)


def _print(args: argparse.Namespace, report: Report) -> None:
    exporting.write(args, report)
    if args.format == "json":
        print(json.dumps(report.to_dict(), indent=2))
    elif args.format == "methods":
        print(*map(printable, dict.fromkeys(result.methods for result in report)), sep="\n\n")
    else:
        print(score_table(report), inputs.describe(report.inputs), sep="\n\n")
    settings.print_notes(report.notes)


def _print_kaldi(args: argparse.Namespace, report: Report) -> None:
    from polywer.reports.kaldi_lines import kaldi_lines

    lines, signatures = kaldi_lines(report)
    exporting.write(args, report)
    print(*map(printable, lines), sep="\n")
    settings.print_notes([*report.notes, *(f"scored as {each}" for each in signatures)])
