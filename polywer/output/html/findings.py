"""Small tables of what was found, beyond the rates. A row leads to its occurrences.

A metric's own findings, such as the terms that were missed most, come from its `figures`. For any
other table about one result, add a function to `FINDERS`. The page escapes the text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from polywer.listing.consensus import likeliest_first
from polywer.output.figure_tables import figure_tables
from polywer.output.html.address import link, transcripts_link
from polywer.output.html.stats import ResultStats
from polywer.output.html.transcripts import Gathered
from polywer.output.listing.aligned import legible
from polywer.output.page import rows

ROWS = 8
_LONGEST_CELL = 60
_FREQUENT = {
    "S": ("Most often misheard", ["reference", "recognized"]),
    "D": ("Most often left out", ["reference"]),
    "I": ("Most often added", ["recognized"]),
}
_MOVED_TERMS = "reference", "fixed", "introduced"
_MOVED_PAIRS = "id", "errors before", "now"
_FLAGS = {"dropped": "Dropped speech", "hallucination": "Likely hallucinations"}


class Row(NamedTuple):
    """A cell that is an int is a count. The first cell carries the link."""

    cells: Sequence[str | int]
    link: str | None = None


class FindingTable(NamedTuple):
    """`total` is how many there are in all, and `link` leads to them."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Row]
    total: int | None = None
    link: str | None = None


def _frequent_errors(stats: ResultStats) -> Iterator[FindingTable]:
    errors = stats.errors.most_common()
    for letter, (title, headings) in _FREQUENT.items():
        own = [(texts, times) for (kind, *texts), times in errors if kind == letter]
        found = [
            Row(
                [*(_clipped(text) for text in (said, heard) if text), times],
                transcripts_link(stats.result, said=said, heard=heard),
            )
            for (said, heard), times in own[:ROWS]
        ]
        yield FindingTable(title, [*headings, "times"], found)


def _flagged(stats: ResultStats) -> Iterator[FindingTable]:
    """A table for each kind of flagged passage, with the largest first."""
    for kind, title in _FLAGS.items():
        own = [each for each in stats.flagged if each.kind == kind]
        own.sort(key=lambda each: -each.size)
        found = [
            Row(
                [each.stretch.where, each.label],
                transcripts_link(stats.result, show=kind, at=each.stretch.passage),
            )
            for each in own[:ROWS]
        ]
        everything = transcripts_link(stats.result, show=kind)
        yield FindingTable(title, ["where", "what"], found, len(own), everything)


def _figures_of_metrics(stats: ResultStats) -> Iterator[FindingTable]:
    result = stats.result
    for table in figure_tables([result]):
        # A table without keys has overall figures, which are shown beside the rate instead.
        if table.keys:
            (fields,) = table.panels()
            cells = [Row([entry.text for _, entry in row]) for row in rows(fields)]
            yield FindingTable(table.title, [field.heading for field in fields], cells)
    for metric, score in result.scores.items():
        faults = transcripts_link(result, show=f"metric:{metric}")
        for figure in score.described:
            title, value = f"{metric.upper()}: {figure.key.replace('_', ' ')}", figure.value
            if isinstance(value, Mapping):
                headings = ["text", "times"]
                found = [Row([_clipped(text), round(times)]) for text, times in value.items()]
            elif isinstance(value, Sequence):
                headings, found = ["text"], [Row([_clipped(text)]) for text in value]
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


def changes_of(stats: ResultStats) -> list[FindingTable]:
    """The terms and the transcripts that moved most from the baseline."""
    if stats.moves is None:
        return []
    result, tables = stats.result, dict[str | None, list[Row]]()
    for text, metric, fixed, introduced in stats.moves.terms(ROWS):
        filters = {"show": "changes", "search": text} if metric else {"term": text}
        row = Row([_clipped(text), fixed, introduced], transcripts_link(result, **filters))
        tables.setdefault(metric, []).append(row)
    findings = [
        FindingTable(
            f"Moved most in {metric}" if metric else "Words that moved most", _MOVED_TERMS, own
        )
        for metric, own in tables.items()
    ]
    pairs = [
        Row([name, *errors], transcripts_link(result, id=name, show="changes"))
        for given, position, *errors, _ in stats.moves.pairs(ROWS)
        for name in [given or str(position + 1)]
    ]
    if pairs and result.primary.utterances > 1:
        findings.append(FindingTable("Transcripts that moved most", _MOVED_PAIRS, pairs))
    return findings


def suspects_of(gathered: Gathered) -> FindingTable | None:
    if not gathered.suspects:
        return None
    passages: dict[tuple[str, str], list[int]] = {}
    for reference, hypothesis, passage in gathered.suspects:
        passages.setdefault((reference, hypothesis), []).append(passage)
    test_set = gathered.all_stats[0].result.test_set
    state = {"view": "transcripts", "language": test_set, "show": "suspect"}
    found = [
        Row(
            [*(_clipped(text) or "(nothing)" for text in texts), len(passages[texts])],
            link(**state, search=texts[0] or texts[1], at=passages[texts][0]),
        )
        for texts in likeliest_first({texts: len(own) for texts, own in passages.items()})[:ROWS]
    ]
    headings = ["reference", "nearly all heard", "times"]
    return FindingTable(
        "Candidates to correct", headings, found, len(gathered.suspects), link(**state)
    )


def _clipped(text: str) -> str:
    return legible(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")
