"""polywer score"""

import argparse
import json

from polywer.cli import exporting, gating, inputs, settings
from polywer.cli.printing import describe_inputs, print_notes
from polywer.errors import SettingsError
from polywer.output.score_table import score_table
from polywer.scoring.results import Report
from polywer.support.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)
    exporting.add_arguments(parser)
    gating.add_arguments(parser)
    output = parser.add_argument_group("what to print").add_mutually_exclusive_group()
    output.add_argument(
        "--format",
        choices=("table", "json", "markdown", "kaldi", "methods"),
        help="a table (default), JSON, Markdown (with --baseline, a comment for a pull request), "
        "the %%WER and %%SER lines of Kaldi's compute-wer, or a sentence for a paper's methods",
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
    baseline = gating.baseline_of(args)
    gates = gating.gates_of(args, baseline)
    if baseline:
        baseline.load()
    utterances = kaldi or bool(args.export or args.html)
    report = settings.score(args, utterances=utterances, new_output=bool(gates or baseline))
    # Before any output, so that a gate that cannot be judged leaves just its message.
    verdict = gates.judge(report) if gates else None
    if args.format == "markdown":
        from polywer.output.score_markdown import score_markdown

        text, notes = score_markdown(report, baseline, verdict), list[str]()
    else:
        text, notes = _written(report, args.format)
    exporting.write(args, report)
    print(text)
    print_notes([*report.notes, *notes])
    return gating.conclude(verdict)


def _written(report: Report, form: str | None) -> tuple[str, list[str]]:
    """The report as text in this form, and the notes that the form has no room for."""
    if form == "json":
        return json.dumps(report.to_dict(), indent=2), []
    if form == "methods":
        return "\n\n".join(dict.fromkeys(printable(result.methods) for result in report)), []
    if form == "kaldi":
        from polywer.output.kaldi_lines import kaldi_lines

        lines, signatures = kaldi_lines(report)
        return "\n".join(map(printable, lines)), [f"scored as {each}" for each in signatures]
    return f"{score_table(report)}\n\n{describe_inputs(report.inputs)}", []
