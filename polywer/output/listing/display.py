"""A listing for a terminal."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from polywer.explanation.marked import Marked
from polywer.listing.model import Error, Found, Listed, Listing
from polywer.output.listing.aligned import Cell, aligned_lines, cells_of, fenced, legible, shown
from polywer.output.listing.formatting import rated
from polywer.output.listing.phrases import (
    change_of,
    clipped,
    finding_parts,
    first_findings,
    flowed,
    title_of,
    where,
)
from polywer.output.listing.style import Style
from polywer.output.listing.summary import summary_lines, suspect_lines
from polywer.scoring.scores import Score
from polywer.support.messages import counted
from polywer.support.terminal import printable

_LONGEST_WHOLE = 400
_LONGEST_PASSAGE = 600


def listing_lines(listing: Listing, style: Style) -> Iterator[str]:
    for at, (system, listed) in enumerate(zip(listing.systems, listing.listed, strict=True)):
        if style.view == "lines":
            errors = (error for each in listed[: style.limit] for error in each.worst_first())
            name = system.system if len({each.system for each in listing.systems}) > 1 else None
            yield from (_error_line(error, name, style) for error in errors)
            yield from (
                _finding_line(each, name, style) for each in first_findings(system.findings, style)
            )
            continue
        if at:
            yield ""
        if style.view == "aligned" and listed:
            if len(listing.systems) > 1:
                yield from [style.paint(printable(f"== {title_of(system)}"), "title"), ""]
            for each in listed[: style.limit]:
                yield from _pair(each, system.score, style)
            if left_out := len(listed) - len(listed[: style.limit]):
                yield from [f"… and {counted(left_out, 'more pair')} with errors", ""]
        yield from summary_lines(system, listed, style)
    if style.view != "lines":
        yield from suspect_lines(listing, style)


def _place(error: Error) -> list[str]:
    return where(error.id, error.position, error.hypothesis, error.reference)


def _named(system: str | None) -> list[str]:
    return [printable(system)] if system else []


def _error_line(error: Error, system: str | None, style: Style) -> str:
    text = fenced(change_of(error.reference, error.hypothesis, style))
    return "  ".join([*_place(error), *_named(system), text])


def _finding_line(found: Found, system: str | None, style: Style) -> str:
    (*place, label), text = finding_parts(found, style)
    what = f"{printable(found.metric)}: {label}"
    return "  ".join([*place, *_named(system), what, fenced(text)])


def _pair(listed: Listed, score: Score, style: Style) -> Iterator[str]:
    faulty, marked = listed.faulty, listed.marked
    cells = cells_of(marked)
    runs = marked.wrong_runs
    firsts = [run.start for run in runs]
    invented, dropped = list(listed.hallucinations), list(listed.dropped)
    passages = []
    for start, stop in _passages(cells, style.context):
        first = bisect_right(firsts, next(c.piece for c in cells[start:stop] if c.kind)) - 1
        last = bisect_right(firsts, cells[stop - 1].piece)
        errors = listed.errors[first:last]
        notes = [note for run in runs[first:last] if (note := _counted_as(run, marked))]
        while invented and invented[0].hypothesis.start < errors[-1].hypothesis.end:
            notes.append(f"likely hallucination: {invented.pop(0).reason}")
        while dropped and dropped[0].reference.start < errors[-1].reference.end:
            notes.append(f"dropped speech: {dropped.pop(0).reason}")
        passages.append((listed.rank(range(first, last)), cells[start:stop], errors[0], notes))
    passages.sort(key=lambda passage: passage[0])
    for number, (_, own_cells, first_error, notes) in enumerate(passages):
        facts = _place(first_error)
        if not number:
            if listed.ranking and (by := listed.ranking.score).metric != score.metric:
                facts.append(f"{by.metric.upper()} {by.written}")
            facts.append(f"{score.metric.upper()} {rated(faulty.rate, score.rate_unit)}")
            facts.append(f"{counted(faulty.errors, 'error')} in {faulty.length:,}")
        yield from (style.paint(line, "title") for line in flowed(facts, style.room))
        *lines, last_line = aligned_lines(own_cells, style.room, style.paint)
        yield from [*lines, last_line] if last_line else lines
        yield from (f"       {clipped(note, style.room - 7)}" for note in notes)
        yield ""


def _passages(cells: Sequence[Cell], context: int | None) -> list[tuple[int, int]]:
    """The ranges of cells to show. A document has many, each with its own line and time."""
    edges = [0, *accumulate(cell.width for cell in cells)]
    if context is None and edges[-1] <= _LONGEST_WHOLE:
        return [(0, len(cells))]
    reach = 30 if context is None else context
    passages: list[tuple[int, int]] = []
    for at in (at for at, cell in enumerate(cells) if cell.kind):
        start = bisect_left(edges, edges[at] - reach, 0, at)
        stop = bisect_right(edges, edges[at + 1] + reach, at + 1) - 1
        if passages and start <= passages[-1][1]:
            first, end = passages.pop()
            if edges[at] - edges[first] < _LONGEST_PASSAGE or cells[at - 1].kind:
                start = first
            else:
                start = min(end, at)
                passages.append((first, start))
        passages.append((start, stop))
    return passages


def _counted_as(run: range, marked: Marked) -> str | None:
    scored = marked.scored_otherwise(marked.merged(run))
    if scored is None:
        return None
    left, right = (f'"{fenced(shown(legible(text)))}"' if text else "nothing" for text in scored)
    return f"scored as {left} → {right}"
