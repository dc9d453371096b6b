"""A listing for a terminal."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from polywer.explanation.aligned import AlignedPair
from polywer.listing.model import Error, ListedPair, SystemErrors
from polywer.output.formatting import (
    clipped,
    isolated,
    legible,
    one_line,
    written_rate,
)
from polywer.output.listing.phrases import (
    finding_parts,
    first_findings,
    title_of,
    where,
    word_diff,
    wrapped_facts,
)
from polywer.output.listing.stacked import AlignedCell, aligned_lines, cells_of
from polywer.output.listing.style import Style
from polywer.output.listing.summary import summary_lines
from polywer.scoring.scores import Score
from polywer.support.messages import counted
from polywer.support.terminal import printable

_LONGEST_WHOLE = 400
_LONGEST_PASSAGE = 600


def listing_lines(systems: Sequence[SystemErrors], style: Style) -> Iterator[str]:
    has_several_names = len({system.system for system in systems}) > 1
    for at, system in enumerate(systems):
        listed = system.pairs[: style.limit]
        if style.view == "lines":
            name = [printable(system.system)] if has_several_names and system.system else []
            for error in (error for pair in listed for error in pair.worst_first()):
                text = word_diff(error.reference, error.hypothesis, style)
                yield "  ".join([*_place(error), *name, isolated(text)])
            for found in first_findings(system.findings, style):
                (*place, label), text = finding_parts(found, style)
                what = f"{printable(found.metric)}: {label}"
                yield "  ".join([*place, *name, what, isolated(text)])
            continue
        if at:
            yield ""
        if style.view == "aligned" and system.pairs:
            if len(systems) > 1:
                yield from [style.title(f"== {title_of(system)}"), ""]
            for pair in listed:
                yield from _pair(pair, system.score, style)
            if left_out := len(system.pairs) - len(listed):
                yield from [f"… and {counted(left_out, 'more pair')} with errors", ""]
        yield from summary_lines(system, style)


def _place(error: Error) -> list[str]:
    return where(error.id, error.position, error.hypothesis, error.reference)


def _pair(listed: ListedPair, score: Score, style: Style) -> Iterator[str]:
    summary, aligned = listed.summary, listed.aligned
    cells = cells_of(aligned)
    runs = aligned.wrong_runs
    firsts = [run.start for run in runs]
    invented, dropped = list(listed.hallucinations), list(listed.dropped)
    passages = []
    for start, stop in _passages(cells, style.context):
        first = bisect_right(firsts, next(c.piece for c in cells[start:stop] if c.kind)) - 1
        last = bisect_right(firsts, cells[stop - 1].piece)
        errors = listed.errors[first:last]
        notes = [note for run in runs[first:last] if (note := _counted_as(run, aligned))]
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
            facts.append(f"{score.metric.upper()} {written_rate(summary.rate, score.rate_unit)}")
            facts.append(f"{counted(summary.errors, 'error')} in {summary.length:,}")
        yield from (style.paint(line, "title") for line in wrapped_facts(facts, style.room))
        *lines, last_line = aligned_lines(own_cells, style.room, style.paint)
        yield from [*lines, last_line] if last_line else lines
        yield from (f"       {clipped(note, style.room - 7)}" for note in notes)
        yield ""


def _passages(cells: Sequence[AlignedCell], context: int | None) -> list[tuple[int, int]]:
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


def _counted_as(run: range, aligned: AlignedPair) -> str | None:
    scored = aligned.scored_if_unclear(aligned.merged(run))
    if scored is None:
        return None
    left, right = (
        f'"{isolated(one_line(legible(text)))}"' if text else "nothing" for text in scored
    )
    return f"scored as {left} → {right}"
