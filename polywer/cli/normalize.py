"""polywer normalize"""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from polywer.cli import texts
from polywer.cli.printing import print_notes
from polywer.errors import SettingsError
from polywer.support.terminal import printable

_SIDES = ("reference", "hypothesis")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    texts.add_arguments(parser)
    output = parser.add_argument_group("what to print").add_mutually_exclusive_group()
    output.add_argument("--side", choices=_SIDES, help="only this side of each pair, a line each")
    output.add_argument("--json", action="store_true", help="a JSON object a line")


def run(args: argparse.Namespace) -> None:
    given = texts.read(args)
    if args.side and given.report is None:
        raise SettingsError("--side needs a reference and a hypothesis, and one text was given.")
    several_systems = len({result.system for result in given.report or ()}) > 1
    for row in _rows(given):
        if args.json:
            print(json.dumps(row))
        elif "text" in row:
            print(printable(" ".join(filter(None, [row["id"], row["text"]]))))
        elif args.side:
            print(printable(row[args.side]))
        elif row["system"] is None:
            print(*(printable(row[side]) for side in _SIDES), sep="\n")
        else:
            label = " ".join(filter(None, [row["system"] if several_systems else "", row["id"]]))
            for tag, side in zip(("REF", "HYP"), _SIDES, strict=True):
                print(*map(printable, filter(None, [label, f"{tag}:", row[side]])))
    print_notes(given.notes)


def _rows(given: texts.GivenTexts) -> Iterator[dict[str, Any]]:
    for segment, scorer in given.texts:
        text = scorer.normalize(texts.plain_text(segment, scorer))
        yield {"id": segment.id, "locale": scorer.locale.tag, "text": text}
    for result in given.report or ():
        for utterance in result.utterances:
            yield {
                "system": result.system,
                "id": utterance.id,
                "locale": result.locale,
                "reference": utterance.reference,
                "hypothesis": utterance.hypothesis,
            }
