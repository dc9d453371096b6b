"""The transcripts as the data that templates/report.js shows, and what is learnt on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest
from pathlib import PurePath
from typing import Any, NamedTuple

from polywer.comparison.labels import pair_label, segment_label
from polywer.explanation.marked import Marked, observing, pairs_of
from polywer.listing.places import Locator, locators, name_of
from polywer.listing.tally import Tally
from polywer.measuring.batch import Batch
from polywer.measuring.spans import Piece
from polywer.output.html.passages import Passage, passages_of
from polywer.output.listing.formatting import clock
from polywer.scoring.results import Result
from polywer.values.segments import Pair

_Worked = tuple[Marked, list[Piece], list[Passage]]


class Stretch(NamedTuple):
    """A passage's pair, its place there in words, and its counts."""

    position: int
    name: str
    place: str
    errors: int
    length: int


@dataclass
class Reading:
    """What one result's transcripts hold. `forgiven` counts differences by step."""

    result: Result
    number: int
    tally: Tally = field(default_factory=Tally)
    forgiven: Counter[str] = field(default_factory=Counter)
    stretches: list[Stretch] = field(default_factory=list)
    suspects: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.finders = observing(self.result)
        self.utterances = self.result.utterances


class Transcripts:
    """`columns` are those of the input that the page can filter by. No others are written."""

    def __init__(self, columns: Iterable[str]) -> None:
        self.readings: list[Reading] = []
        self._columns = list({name.casefold(): name for name in ("speaker", *columns)}.values())
        self._references: dict[str, int] = {}
        self._rows: list[list[Any]] = []

    def add(self, results: Sequence[Result]) -> list[Reading]:
        """Takes the systems of one locale together, so that each reference is traced once."""
        readings = [Reading(each, at) for at, each in enumerate(results, len(self.readings))]
        self.readings += readings
        for places in zip_longest(*map(pairs_of, results)):
            # Systems often agree to the letter.
            seen: dict[object, _Worked] = {}
            for reading, place in zip(readings, places, strict=True):
                if place is not None:
                    self._add_pair(reading, place, seen)
        return readings

    def data(self) -> dict[str, Any]:
        return {"columns": self._columns, "references": list(self._references), "rows": self._rows}

    def _add_pair(
        self, reading: Reading, given: tuple[Batch, int, int], seen: dict[object, _Worked]
    ) -> None:
        batch, index, position = given
        pair = batch.texts.pairs[index]
        key = pair.reference, pair.hypothesis, reading.result.primary.recipe.digest
        segments = max(len(pair.reference_segments), len(pair.hypothesis_segments))
        only_text = segments < 2 and not reading.finders and index not in batch.texts.marked
        if only_text and key in seen:
            marked, errors, passages = seen[key]
        else:
            marked = Marked(batch, index, position)
            errors = list(map(marked.merged, marked.wrong_runs))
            findings = (
                (metric, finding)
                for metric in reading.finders
                for finding in reading.utterances[position].findings(metric)
            )
            passages = passages_of(marked, findings)
            if only_text:
                seen[key] = marked, errors, passages
        reading.tally.add(marked, errors)
        alone = reading.result.primary.utterances == 1
        name, sides = (pair.id or "") if alone else name_of(pair, position), locators(pair)
        for passage in passages:
            counts = [*map(passage.path.count, "SDI"), len(passage.path) - passage.path.count("I")]
            place = _place(sides, passage)
            # report.js names these fields, in this order.
            self._rows.append(
                [
                    reading.number,
                    name,
                    place,
                    self._references.setdefault(passage.reference, len(self._references)),
                    passage.hypothesis,
                    *counts,
                    passage.errors,
                    passage.forgiven,
                    passage.findings,
                    passage.suspects,
                    [_label(pair, sides[0], passage, column) for column in self._columns],
                ]
            )
            for step in passage.steps:
                reading.forgiven[step] += 1
            stretch = Stretch(position, name, place, sum(counts[:3]), counts[3])
            reading.stretches.append(stretch)
            where = f"{name} {place}".strip() if len(passages) > 1 or not name else name
            reading.suspects += [(where, reason) for reason in passage.suspects]


def _place(sides: Sequence[Locator], passage: Passage) -> str:
    """The time where it is known, else the file and line. Folders are left out: pages travel."""
    ours, theirs = map(Locator.place, sides, passage.starts)
    for time in (ours.time, theirs.time):
        if time is not None:
            return clock(time)
    file, line, _, _ = theirs if theirs.line else ours
    return f"{_base_name(file)}:{line}" if file and line else ""


@lru_cache(maxsize=256)
def _base_name(path: str) -> str:
    return PurePath(path).name


def _label(pair: Pair, reference: Locator, passage: Passage, column: str) -> str | None:
    segment = reference.segment(passage.starts[0])
    if segment and len(pair.reference_segments) > 1:
        return segment_label(segment, column) or pair_label(
            replace(pair, reference_segments=()), column
        )
    return pair_label(pair, column)
