"""Cuts a pair into the passages that the page shows, each with its marks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from polywer.explanation.forgiven import Span
from polywer.measuring.observations import Excerpt, Finding
from polywer.measuring.spans import Piece
from polywer.reports.listing.hallucinations import suspects
from polywer.reports.listing.marked import Marked, Original, is_wrong, kind_of

# In characters. A passage ends with the first sentence that brings it to the shorter length.
_SHORT, _LONG, _LONGEST_WHOLE = 220, 500, 700
_SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}")


@dataclass(slots=True)
class Passage:
    """Offsets in marks count from the passage's start on that side.

    errors: S, D or I, the start and end on each side, and the scored tokens if they look unlike.
    forgiven: a step, and the start and end on each side.
    steps: the step behind each forgiven difference, though neighbours may share a mark.
    findings: a metric, the start and end on each side, and its word for the fault.
    suspects: why a part of it is a likely hallucination.
    """

    reference: str
    hypothesis: str
    starts: tuple[int, int]
    path: str
    errors: list[list[Any]] = field(default_factory=list)
    forgiven: list[list[Any]] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    findings: list[list[Any]] = field(default_factory=list)
    suspects: list[str] = field(default_factory=list)

    def forgive(self, step: str, left: int, left_end: int, right: int, right_end: int) -> None:
        """Neighbouring words share a mark, or a reference in capitals would have one on each."""
        self.steps.append(step)
        if self.forgiven and left < left_end and right < right_end:
            last = self.forgiven[-1]
            if last[0] == step and last[1] < last[2] and last[3] < last[4]:
                gaps = self.reference[last[2] : left], self.hypothesis[last[4] : right]
                if gaps == (" ", " "):
                    last[2], last[4] = left_end, right_end
                    return
        self.forgiven.append([step, left, left_end, right, right_end])

    def inside(self, left: int, left_end: int, right: int, right_end: int) -> list[int]:
        one, other = self.starts
        if (
            not (one or other)
            and max(left_end - len(self.reference), right_end - len(self.hypothesis)) <= 0
        ):
            return [left, left_end, right, right_end]
        return [
            *(min(max(at - one, 0), len(self.reference)) for at in (left, left_end)),
            *(min(max(at - other, 0), len(self.hypothesis)) for at in (right, right_end)),
        ]


class _Cut(NamedTuple):
    piece: int
    reference: int
    hypothesis: int


def passages_of(marked: Marked, findings: Iterable[tuple[str, Finding]]) -> list[Passage]:
    """`findings` are the faults that metrics found in the pair, each after its metric's name."""
    left, right, pieces = marked.reference.text, marked.hypothesis.text, marked.pieces
    inner = _cuts(marked) if max(len(left), len(right)) > _LONGEST_WHOLE else ()
    cuts = [_Cut(0, 0, 0), *inner, _Cut(len(pieces), len(left), len(right))]
    passages = []
    for start, end in pairwise(cuts):
        own = pieces[start.piece : end.piece]
        passage = Passage(
            left[start.reference : end.reference],
            right[start.hypothesis : end.hypothesis],
            start[1:],
            "".join([piece.operations for piece in own]),
        )
        for piece in map(marked.merged, _alike(own, start.piece)):
            scored = marked.scored_otherwise(piece) or ()
            passage.errors.append([kind_of(piece), *passage.inside(*piece[1:5]), *scored])
        passages.append(passage)
    lefts, rights = ([cut[side] for cut in cuts[1:-1]] for side in (1, 2))

    def placed(ours: Span | Excerpt, theirs: Span | Excerpt) -> tuple[Passage, list[int]]:
        at = bisect_right(lefts, ours.start) if ours.text else bisect_right(rights, theirs.start)
        return passages[at], passages[at].inside(ours.start, ours.end, theirs.start, theirs.end)

    for step, *spans in marked.forgiven():
        passage, offsets = placed(*spans)
        passage.forgive(step, *offsets)
    for metric, finding in findings:
        passage, offsets = placed(finding.reference, finding.hypothesis)
        passage.findings.append([metric, *offsets, finding.label])
    for reason, first, last in suspects(marked):
        for passage in passages[bisect_right(rights, first) : bisect_left(rights, last) + 1]:
            passage.suspects.append(reason)
    return passages


def _alike(pieces: list[Piece], first: int) -> list[range]:
    """Errors that get one mark: a run of deletions, of insertions, or of touching substitutions."""
    runs: list[range] = []
    for at, piece in enumerate(pieces, first):
        if not is_wrong(piece):
            continue
        start = at
        if runs and runs[-1].stop == at:
            before, kind = pieces[at - first - 1], kind_of(piece)
            touches = before.reference_end == piece.reference_start
            if kind_of(before) == kind and (kind != "S" or touches):
                start = runs.pop().start
        runs.append(range(start, at + 1))
    return runs


def _cuts(marked: Marked) -> Iterator[_Cut]:
    """Where the speaker changes, or a sentence ends, or else the passage has grown too long."""
    left, right = marked.reference, marked.hypothesis
    last = _Cut(0, 0, 0)
    for at, (before, piece) in enumerate(pairwise(marked.pieces), 1):
        size = max(before.reference_end - last.reference, before.hypothesis_end - last.hypothesis)
        gap = left.parted[before.reference_end : piece.reference_start]
        if size >= _LONG or "\n" in gap or (size >= _SHORT and _SENTENCE_END.search(gap)):
            last = _Cut(
                at,
                _cut(left, before.reference_end, piece.reference_token),
                _cut(right, before.hypothesis_end, piece.hypothesis_token),
            )
            yield last


def _cut(side: Original, end: int, token: int) -> int:
    start = max(side.starts[token], end) if token < len(side.starts) else len(side.text)
    return side.text.rfind(" ", end, start) + 1 or start
