"""Small tables of what was found in one result, beyond its rates.

A metric's own findings, such as the terms that were missed most, come from its `figures`. For any
other table, add a function to `FINDERS`. The page escapes the text and lays it out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from polywer.output.figure_tables import figure_tables
from polywer.output.html.transcripts import Reading
from polywer.output.listing.aligned import legible
from polywer.output.page import rows

ROWS = 8
_LONGEST_CELL = 60


class Finding(NamedTuple):
    """A cell that is an int is a count. Other cells are text in the result's language."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]


def _frequent_errors(reading: Reading) -> Iterator[Finding]:
    headings = {
        "substitution": ["reference", "hypothesis"],
        "deletion": ["reference"],
        "insertion": ["hypothesis"],
    }
    for kind, found in reading.tally.most_frequent(ROWS).items():
        cells: list[list[str | int]] = [
            [*(_clipped(text) for text in (left, right) if text), times]
            for left, right, times in found
        ]
        yield Finding(f"Most frequent {kind}s", [*headings[kind], "times"], cells)


def _hallucinations(reading: Reading) -> Iterator[Finding]:
    yield _shortened(
        "Likely hallucinations", ["where", "why"], list(dict.fromkeys(reading.suspects))
    )


def _figures_of_metrics(reading: Reading) -> Iterator[Finding]:
    result = reading.result
    for table in figure_tables([result]):
        # Those of the whole stand beside the rate.
        if table.keys:
            (fields,) = table.panels()
            cells = [[entry.text for _, entry in row] for row in rows(fields)]
            yield Finding(table.title, [field.heading for field in fields], cells)
    for metric, score in result.scores.items():
        for figure in score.described:
            title, value = f"{metric.upper()}: {figure.key.replace('_', ' ')}", figure.value
            if isinstance(value, Mapping):
                counts = [(_clipped(text), round(times)) for text, times in value.items()]
                yield _shortened(title, ["text", "times"], counts)
            elif isinstance(value, Sequence):
                yield _shortened(title, ["text"], [[_clipped(text)] for text in value])


def _shortened(
    title: str, headings: Sequence[str], found: Sequence[Sequence[str | int]]
) -> Finding:
    more = f" ({ROWS} of {len(found):,})" if len(found) > ROWS else ""
    return Finding(title + more, headings, found[:ROWS])


def _clipped(text: str) -> str:
    return legible(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")


FINDERS: list[Callable[[Reading], Iterable[Finding]]] = [
    _frequent_errors,
    _hallucinations,
    _figures_of_metrics,
]


def findings_of(reading: Reading) -> list[Finding]:
    return [finding for finder in FINDERS for finding in finder(reading) if finding.rows]
