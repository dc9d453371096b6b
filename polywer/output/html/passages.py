"""Cuts a pair into the passages that the page shows, each with its marks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from polywer.explanation.forgiven import Forgiven, Span
from polywer.explanation.marked import Marked, Original, kind_of
from polywer.listing.hallucinations import inventions
from polywer.measuring.observations import Excerpt, Finding

# In characters. A passage ends with the first sentence that brings it to the shorter length.
_SHORT, _LONG, _LONGEST_WHOLE = 220, 500, 700
_SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}")

# A start and an end.
_Stretch = tuple[int, int] | Span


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

    def forgive(self, differences: Iterable[Forgiven]) -> None:
        """Neighbouring words share a mark, or a reference in capitals would have one on each."""
        last: list[Any] = []
        for step, ours, theirs in differences:
            self.steps.append(step)
            left, left_end, right, right_end = offsets = self.inside(ours, theirs)
            two_sided = left < left_end and right < right_end
            if (
                two_sided
                and last
                and last[0] == step
                and self.reference[last[2] : left] == " " == self.hypothesis[last[4] : right]
            ):
                last[2], last[4] = left_end, right_end
            else:
                self.forgiven.append([step, *offsets])
                last = self.forgiven[-1] if two_sided else []

    def inside(self, ours: _Stretch, theirs: _Stretch) -> tuple[int, int, int, int]:
        """Two stretches of the whole texts as offsets into this passage, cut off at its ends."""
        one, other = self.starts
        left, left_end = ours[0] - one, ours[1] - one
        right, right_end = theirs[0] - other, theirs[1] - other
        if left < 0 or left_end > len(self.reference):
            left, left_end = _within(self.reference, left, left_end)
        if right < 0 or right_end > len(self.hypothesis):
            right, right_end = _within(self.hypothesis, right, right_end)
        return left, left_end, right, right_end


def _within(text: str, *offsets: int) -> list[int]:
    return [min(max(at, 0), len(text)) for at in offsets]


class _Cut(NamedTuple):
    piece: int
    reference: int
    hypothesis: int


def passages_of(marked: Marked, findings: Iterable[tuple[str, Finding]]) -> list[Passage]:
    """`findings` are the faults that metrics found in the pair, each after its metric's name."""
    left, right, pieces = marked.reference.text, marked.hypothesis.text, marked.pieces
    inner = _cuts(marked) if max(len(left), len(right)) > _LONGEST_WHOLE else ()
    cuts = [_Cut(0, 0, 0), *inner, _Cut(len(pieces), len(left), len(right))]
    passages = [
        Passage(
            left[start.reference : end.reference],
            right[start.hypothesis : end.hypothesis],
            start[1:],
            "".join([piece.operations for piece in pieces[start.piece : end.piece]]),
        )
        for start, end in pairwise(cuts)
    ]
    firsts, lefts, rights = (edges[1:-1] for edges in zip(*cuts, strict=True))

    def place_of(ours: Span | Excerpt, theirs: Span | Excerpt) -> int:
        return bisect_right(lefts, ours.start) if ours.text else bisect_right(rights, theirs.start)

    for run in _alike(marked, set(firsts)):
        piece, passage = marked.merged(run), passages[bisect_right(firsts, run.start)]
        offsets = passage.inside(piece[1:3], piece[3:5])
        passage.errors.append([kind_of(piece), *offsets, *(marked.scored_otherwise(piece) or ())])
    forgiven: list[list[Forgiven]] = [[] for _ in passages]
    for each in marked.forgiven():
        forgiven[place_of(each.reference, each.hypothesis) if firsts else 0].append(each)
    for passage, own in zip(passages, forgiven, strict=True):
        passage.forgive(own)
    for metric, (label, ours, theirs) in findings:
        passage = passages[place_of(ours, theirs)]
        offsets = passage.inside((ours.start, ours.end), (theirs.start, theirs.end))
        passage.findings.append([metric, *offsets, label])
    for reason, first, last in inventions(marked):
        for passage in passages[bisect_right(rights, first) : bisect_left(rights, last) + 1]:
            passage.suspects.append(reason)
    return passages


def _alike(marked: Marked, cuts: Collection[int]) -> Iterator[range]:
    """Errors that get one mark: a run of deletions, of insertions, or of touching substitutions."""
    for run in marked.wrong_runs:
        start = run.start
        for at in run[1:]:
            before, piece = marked.pieces[at - 1 : at + 1]
            kind, apart = kind_of(piece), before.reference_end != piece.reference_start
            if at in cuts or kind_of(before) != kind or (kind == "S" and apart):
                yield range(start, at)
                start = at
        yield range(start, run.stop)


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
