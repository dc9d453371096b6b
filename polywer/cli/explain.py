"""polywer explain"""

import argparse
import json
from collections.abc import Iterator, Sequence

from polywer.api.explanations import Explanation, PairExplanation, Printed, TextExplanation
from polywer.api.publish import publish
from polywer.cli import texts
from polywer.cli.printing import print_notes
from polywer.errors import InputError, SettingsError
from polywer.explanation.corpus import MOST_FREQUENT, explain_results
from polywer.explanation.pair import explain_pair, explain_text
from polywer.listing.lineup import pair_name
from polywer.support.terminal import printable

# In characters. A single pair that is longer is a document, and is explained as a corpus is.
_LONGEST_PAIR = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    texts.add_arguments(parser)
    add = parser.add_argument_group("what to print").add_argument
    add("--id", help="explain only the text or pair with this id or line number, step by step")
    add(
        "--top",
        type=int,
        default=MOST_FREQUENT,
        metavar="N",
        help="forgiven differences to list for each step (default: %(default)s; 0 is quicker)",
    )
    add("--json", action="store_true", help="print JSON: an object a line")


def run(args: argparse.Namespace) -> None:
    if args.top < 0:
        raise SettingsError("--top must be 0 or more.")
    given = texts.read(args)
    explained = _explained(given, args.id, args.top)
    if args.id and not explained:
        raise InputError(f"no text or pair has the id {args.id!r}. See `polywer normalize`.")
    for index, (title, explanation) in enumerate(explained):
        if args.json:
            print(json.dumps(explanation.to_dict()))
            continue
        if len(explained) > 1:
            if index:
                print()
            print(f"== {printable(title)}")
        print(*explanation.lines(), sep="\n")
    print_notes(given.notes)


def _explained(
    given: texts.GivenTexts, wanted: str | None, top: int
) -> Sequence[tuple[str, Printed]]:
    """Each explanation, with the title that tells it from the others."""
    report = given.report
    if report is None:
        return list(_each_text(given, wanted))
    if wanted:
        return [
            (result.system or "", PairExplanation.of(explain_pair(utterance)))
            for result in report
            for position, utterance in enumerate(result.utterances)
            if pair_name(utterance.id, position) == wanted
        ]
    if len(report) == 1 and report[0].primary.utterances == 1:
        utterance = report[0].utterances[0]
        if max(len(utterance.pair.reference), len(utterance.pair.hypothesis)) <= _LONGEST_PAIR:
            return [("", PairExplanation.of(explain_pair(utterance)))]
    return [("", publish(Explanation, explain_results(report, top)))]


def _each_text(given: texts.GivenTexts, wanted: str | None) -> Iterator[tuple[str, Printed]]:
    for position, (segment, scorer) in enumerate(given.texts):
        name = pair_name(segment.id, position)
        if wanted in (None, name):
            explained = explain_text(scorer.pipeline, texts.plain_text(segment, scorer))
            yield name, publish(TextExplanation, explained)
