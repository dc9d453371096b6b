"""A listing for a terminal."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from polywer.explanation.aligned import AlignedPair
from polywer.listing.model import Error, ListedPair, SystemErrors
from polywer.output.formatting import clipped, isolated, legible, one_line, written_rate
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

# In columns.
_CONTEXT, _LONGEST_WHOLE, _LONGEST_PASSAGE = 30, 400, 600
_INDENT = " " * len("  REF  ")


class _Passage(NamedTuple):
    """A part of a pair that is shown on its own. `errors` index the pair's errors."""

    cells: Sequence[AlignedCell]
    errors: range
    remarks: list[str]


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
    """Each passage with its place and remarks. The first also has the pair's scores."""
    passages = sorted(_passages(listed, style.context), key=lambda each: listed.rank(each.errors))
    scores = _scores(listed, score)
    for cells, errors, remarks in passages:
        facts = [*_place(listed.errors[errors.start]), *scores]
        scores = []
        yield from (style.paint(line, "title") for line in wrapped_facts(facts, style.room))
        *lines, last_line = aligned_lines(cells, style.room, style.paint)
        yield from [*lines, last_line] if last_line else lines
        yield from (_INDENT + clipped(remark, style.room - len(_INDENT)) for remark in remarks)
        yield ""


def _scores(listed: ListedPair, score: Score) -> list[str]:
    _, _, rate, errors, length = listed.summary
    facts = [
        f"{score.metric.upper()} {written_rate(rate, score.rate_unit)}",
        f"{counted(errors, 'error')} in {length:,}",
    ]
    if listed.ranking and (sorted_by := listed.ranking.score).metric != score.metric:
        facts.insert(0, f"{sorted_by.metric.upper()} {sorted_by.written}")
    return facts


def _passages(listed: ListedPair, context: int | None) -> Iterator[_Passage]:
    cells, runs = cells_of(listed.aligned), listed.aligned.wrong_runs
    run_starts = [run.start for run in runs]
    invented, dropped = deque(listed.hallucinations), deque(listed.dropped)
    for start, stop in _cell_ranges(cells, context):
        own = cells[start:stop]
        first = bisect_right(run_starts, next(cell.piece for cell in own if cell.kind)) - 1
        errors = range(first, bisect_right(run_starts, own[-1].piece))
        remarks = [text for at in errors if (text := _counted_as(runs[at], listed.aligned))]
        last = listed.errors[errors[-1]]
        while invented and invented[0].hypothesis.start < last.hypothesis.end:
            remarks.append(f"likely hallucination: {invented.popleft().reason}")
        while dropped and dropped[0].reference.start < last.reference.end:
            remarks.append(f"dropped speech: {dropped.popleft().reason}")
        yield _Passage(own, errors, remarks)


def _cell_ranges(cells: Sequence[AlignedCell], context: int | None) -> list[tuple[int, int]]:
    """The ranges of cells to show. A document has many, each with its own line and time."""
    edges = [0, *accumulate(cell.width for cell in cells)]
    if context is None and edges[-1] <= _LONGEST_WHOLE:
        return [(0, len(cells))]
    reach = _CONTEXT if context is None else context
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
