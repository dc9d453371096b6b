"""Small tables of what was found, beyond the rates. A row leads to its occurrences.

A metric's own findings, such as the terms that were missed most, come from its `figures`. For any
other table about one result, add a function to `FINDERS`. The page escapes the text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from polywer.listing.changes import SystemChanges
from polywer.listing.grouping import most_frequent
from polywer.listing.lineup import pair_name
from polywer.listing.model import Suspect
from polywer.listing.suspects import likeliest_first
from polywer.output.figure_tables import figure_tables
from polywer.output.formatting import clipped, clock, legible
from polywer.output.html.address import link, transcripts_link
from polywer.output.html.stats import ResultStats
from polywer.output.tables import rows
from polywer.scoring.results import Result
from polywer.support.groups import grouped_by

ROWS = 8
_LONGEST_CELL = 60
_FREQUENT = {
    "S": ("Most often misheard", ["reference", "recognized"]),
    "D": ("Most often left out", ["reference"]),
    "I": ("Most often added", ["recognized"]),
}
_FLAGS = {"dropped": "Dropped speech", "hallucination": "Likely hallucinations"}


class LinkedRow(NamedTuple):
    """A cell that is an int is a count. The first cell carries the link."""

    cells: Sequence[str | int]
    link: str | None = None


class FindingTable(NamedTuple):
    """`total` is how many there are in all, and `link` leads to them."""

    title: str
    headings: Sequence[str]
    rows: Sequence[LinkedRow]
    total: int | None = None
    link: str | None = None


def _frequent_errors(stats: ResultStats) -> Iterator[FindingTable]:
    for letter, (title, headings) in _FREQUENT.items():
        found = [
            LinkedRow(
                [*(_clipped(text) for text in (said, heard) if text), times],
                transcripts_link(stats.result, said=said, heard=heard),
            )
            for said, heard, times in most_frequent(stats.errors, letter, ROWS)
        ]
        yield FindingTable(title, [*headings, "times"], found)


def _flagged(stats: ResultStats) -> Iterator[FindingTable]:
    """A table for each kind of flagged passage, with the largest first."""
    passages = {each.number: each for each in stats.passages}
    for kind, title in _FLAGS.items():
        own = [each for each in stats.flagged if each.kind == kind]
        found = []
        for _, label, _, number, time in sorted(own, key=lambda each: -each.size)[:ROWS]:
            place = passages[number].place if time is None else clock(time)
            where = f"{passages[number].name} {place}".strip() or "the transcript"
            address = transcripts_link(stats.result, show=kind, at=number)
            found.append(LinkedRow([where, label], address))
        everything = transcripts_link(stats.result, show=kind)
        yield FindingTable(title, ["where", "what"], found, len(own), everything)


def _figures_of_metrics(stats: ResultStats) -> Iterator[FindingTable]:
    result = stats.result
    for table in figure_tables([result]):
        # A table without keys has overall figures, which are shown beside the rate instead.
        if table.keys:
            (columns,) = table.panels()
            cells = [LinkedRow([cell.text for _, cell in row]) for row in rows(columns)]
            yield FindingTable(table.title, [column.heading for column in columns], cells)
    for metric, score in result.scores.items():
        faults = transcripts_link(result, show=f"metric:{metric}")
        for figure in score.described:
            title, value = f"{metric.upper()}: {figure.key.replace('_', ' ')}", figure.value
            if isinstance(value, Mapping):
                headings = ["text", "times"]
                found = [LinkedRow([_clipped(text), round(times)]) for text, times in value.items()]
            elif isinstance(value, Sequence):
                headings, found = ["text"], [LinkedRow([_clipped(text)]) for text in value]
            else:
                continue
            everything = faults if metric in stats.finders else None
            yield FindingTable(title, headings, found[:ROWS], len(found), everything)


FINDERS: list[Callable[[ResultStats], Iterable[FindingTable]]] = [
    _frequent_errors,
    _flagged,
    _figures_of_metrics,
]


def findings_of(stats: ResultStats) -> list[FindingTable]:
    return [finding for finder in FINDERS for finding in finder(stats) if finding.rows]


def moved_tables(result: Result, changes: SystemChanges) -> Iterator[FindingTable]:
    """The terms and the transcripts that moved most from the baseline."""
    for metric, terms in grouped_by(changes.terms, lambda term: term.metric).items():
        found = []
        for text, _, fixed, introduced in terms:
            filters = {"show": "changes", "search": text} if metric else {"term": text}
            address = transcripts_link(result, **filters)
            found.append(LinkedRow([_clipped(text), fixed, introduced], address))
        title = f"Moved most in {metric}" if metric else "Words that moved most"
        yield FindingTable(title, ["reference", "fixed", "introduced"], found)
    if changes.pairs and result.primary.utterances > 1:
        found = []
        for pair_id, position, before, now, _ in changes.pairs:
            name = pair_name(pair_id, position)
            address = transcripts_link(result, id=name, show="changes")
            found.append(LinkedRow([name, before, now], address))
        yield FindingTable("Transcripts that moved most", ["id", "errors before", "now"], found)


def suspects_table(suspects: Sequence[tuple[Suspect, int]]) -> FindingTable | None:
    """Each suspect reference comes with the number of its passage."""
    if not suspects:
        return None
    passages = {id(suspect): passage for suspect, passage in suspects}
    state = {"view": "transcripts", "language": suspects[0][0].test_set, "show": "suspect"}
    found = []
    for alike in likeliest_first(suspect for suspect, _ in suspects)[:ROWS]:
        said, heard = alike[0].reference.text, alike[0].hypothesis.text
        cells = [_clipped(text) or "(nothing)" for text in (said, heard)]
        address = link(**state, search=said or heard, at=passages[id(alike[0])])
        found.append(LinkedRow([*cells, len(alike)], address))
    headings = ["reference", "nearly all heard", "times"]
    return FindingTable("Candidates to correct", headings, found, len(suspects), link(**state))


def _clipped(text: str) -> str:
    return legible(clipped(text, _LONGEST_CELL))
