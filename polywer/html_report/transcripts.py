"""The transcripts as the data that templates/report.js shows, and what is learnt on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import PurePath
from typing import Any, NamedTuple

from polywer.comparison.labels import Mixed, pair_label, segment_label
from polywer.html_report.passages import Passage, passages_of
from polywer.listing.marked import Marked, observing, pairs_of
from polywer.listing.tally import Tally
from polywer.listing.wording import clock
from polywer.results import Result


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
        self._columns = list(dict.fromkeys(["speaker", *(name.casefold() for name in columns)]))
        self._references: dict[str, int] = {}
        self._rows: list[list[Any]] = []

    def add(self, results: Sequence[Result]) -> list[Reading]:
        """Takes the systems of one locale together, so that each reference is traced once."""
        readings = [Reading(each, at) for at, each in enumerate(results, len(self.readings))]
        self.readings += readings
        for places in zip_longest(*map(pairs_of, results)):
            for reading, place in zip(readings, places, strict=True):
                if place:
                    self._add_pair(reading, Marked(*place))
        return readings

    def data(self) -> dict[str, Any]:
        return {"columns": self._columns, "references": list(self._references), "rows": self._rows}

    def _add_pair(self, reading: Reading, marked: Marked) -> None:
        reading.tally.add(marked, map(marked.merged, marked.wrong_runs()))
        findings = (
            (metric, finding)
            for metric in reading.finders
            for finding in reading.utterances[marked.position].findings(metric)
        )
        passages = passages_of(marked, findings)
        for passage in passages:
            counts = [*map(passage.path.count, "SDI"), len(passage.path) - passage.path.count("I")]
            place = _place(marked, passage)
            # report.js names these fields, in this order.
            self._rows.append(
                [
                    reading.number,
                    marked.name,
                    place,
                    self._references.setdefault(passage.reference, len(self._references)),
                    passage.hypothesis,
                    *counts,
                    passage.errors,
                    passage.forgiven,
                    passage.findings,
                    passage.suspects,
                    [_label(marked, passage, column) for column in self._columns],
                ]
            )
            for mark in passage.forgiven:
                reading.forgiven[mark[0]] += 1
            stretch = Stretch(marked.position, marked.name, place, sum(counts[:3]), counts[3])
            reading.stretches.append(stretch)
            reading.suspects += [(marked.name, reason) for reason in passage.suspects]


def _place(marked: Marked, passage: Passage) -> str:
    """The time where it is known, else the file and line. Folders are left out: pages travel."""
    ours = marked.reference.place(passage.starts[0])
    theirs = marked.hypothesis.place(passage.starts[1])
    for time in (ours.time, theirs.time):
        if time is not None:
            return clock(time)
    file, line, _, _ = theirs if theirs.line else ours
    return f"{PurePath(file).name}:{line}" if file and line else ""


def _label(marked: Marked, passage: Passage, column: str) -> str | None:
    segment = marked.reference.segment(passage.starts[0])
    if len(marked.pair.reference_segments) > 1 and segment:
        whole = len(passage.reference) == len(marked.pair.reference)
        if not whole:
            return segment_label(segment, column)
    try:
        return pair_label(marked.pair, column)
    except Mixed:
        return None
