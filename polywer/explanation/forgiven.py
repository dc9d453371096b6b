"""The differences between two original texts that were not counted, and the step behind each."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from polywer.measuring.spans import Piece
from polywer.normalize.trace import Change

_edit = attrgetter("step", "before", "after")


class Span(NamedTuple):
    """`text` is `original[start:end]` on one line, or empty if only the other side has anything."""

    start: int
    end: int
    text: str


class Forgiven(NamedTuple):
    step: str
    reference: Span
    hypothesis: Span


class Side:
    """An original text, with the changes that were made to it."""

    def __init__(self, text: str, changes: Iterable[Change]) -> None:
        self.text = text
        self._changes = sorted(changes, key=attrgetter("start"))
        self._starts = [change.start for change in self._changes]
        self._reach = list(accumulate([change.end for change in self._changes], max))

    def span(self, start: int, end: int) -> Span:
        text = self.text[start:end]
        kept = text.strip()
        start += text.find(kept)
        return Span(start, start + len(kept), kept)

    def changes(self, start: int, end: int) -> list[Change]:
        """Those that overlap a span, or put something in within it or at its ends."""
        near = self._changes[bisect_left(self._reach, start) : bisect_right(self._starts, end)]
        return [
            change
            for change in near
            if (change.start < end and change.end > start)
            or start <= change.start == change.end <= end
        ]

    def removed(self, start: int, end: int) -> Iterator[Span]:
        """The stretches that steps took out between two tokens."""
        stretches: list[list[int]] = []
        for change in self.changes(start, end):
            if stretches and change.start < stretches[-1][1]:
                stretches[-1][1] = max(stretches[-1][1], change.end)
            else:
                stretches.append([change.start, change.end])
        for first, last in stretches:
            span = self.span(max(first, start), min(last, end))
            if span.text:
                yield span


def find_forgiven(pieces: Sequence[Piece], reference: Side, hypothesis: Side) -> list[Forgiven]:
    """In the order of the texts."""
    sides = reference, hypothesis
    ours, theirs = reference.text, hypothesis.text
    found: list[Forgiven] = []
    gaps: list[list[Span]] = [[], []]
    anchors = left_done, right_done = 0, 0
    ends = Piece("C", len(ours), len(ours), len(theirs), len(theirs), 0, 0)
    for steps, left, left_end, right, right_end, _, _ in [*pieces, ends]:
        correct = not steps.strip("C")
        left_gap, right_gap = ours[left_done:left].strip(), theirs[right_done:right].strip()
        if not correct or left_gap != right_gap or gaps[0] or gaps[1]:
            gaps[0] += reference.removed(left_done, left) if left_gap else ()
            gaps[1] += hypothesis.removed(right_done, right) if right_gap else ()
        left_done, right_done = left_end, right_end
        if correct:
            if gaps[0] or gaps[1]:
                found += _one_sided(gaps, anchors, sides)
                gaps = [[], []]
            anchors = left_end, right_end
            if ours[left:left_end] != theirs[right:right_end]:
                spans = reference.span(left, left_end), hypothesis.span(right, right_end)
                _add(found, *spans, sides)
    return found


def join_loose_ends(
    found: Iterable[Forgiven], sides: Sequence[Side], steps: Collection[str]
) -> list[Forgiven]:
    """Joins what one of these steps seems to have dropped to the difference beside it.

    A function of the whole text does not say what it replaced: of "twelve percent" as "12%", all
    that can be seen is that one word has gone and the next has changed.
    """
    joined: list[Forgiven] = []
    for each in found:
        if joined and joined[-1].step == each.step and each.step in steps:
            both = list(zip(sides, joined[-1][1:], each[1:], strict=True))
            apart = any(side.text[one.end : other.start].strip() for side, one, other in both)
            if not apart and not all(one.text and other.text for _, one, other in both):
                joined.pop()
                spans = (side.span(one.start, max(one.end, other.end)) for side, one, other in both)
                each = Forgiven(each.step, *spans)
        joined.append(each)
    return [each for each in joined if each.reference.text != each.hypothesis.text]


def _one_sided(
    gaps: Sequence[list[Span]], anchors: Sequence[int], sides: Sequence[Side]
) -> Iterator[Forgiven]:
    """What was taken out of one text between two hits, and not out of the other."""
    nothing = [Span(anchor, anchor, "") for anchor in anchors]
    for index, side in enumerate(sides):
        shared = Counter(span.text for span in gaps[1 - index])
        for span in gaps[index]:
            shared[span.text] -= 1
            if shared[span.text] < 0:
                changes = side.changes(span.start, span.end)
                step = _decisive([each for each in changes if not each.after.strip()] or changes)
                yield Forgiven(step, *((nothing[0], span) if index else (span, nothing[1])))


def _add(found: list[Forgiven], left: Span, right: Span, sides: Sequence[Side]) -> None:
    if left.text == right.text:
        return
    ours, theirs = sides[0].changes(*left[:2]), sides[1].changes(*right[:2])
    changes = ours + theirs
    if ours and theirs:
        both = set(map(_edit, ours)).intersection(map(_edit, theirs))
        changes = [change for change in changes if _edit(change) not in both] or changes
    if not changes:
        return
    step = _decisive(changes)
    last = found[-1] if found else None
    # In a count of characters, neighbours that one step forgave are one difference.
    if last and (last.step, last.reference.end, last.hypothesis.end) == (step, left[0], right[0]):
        found.pop()
        left = sides[0].span(last.reference.start, left.end)
        right = sides[1].span(last.hypothesis.start, right.end)
    found.append(Forgiven(step, left, right))


def _decisive(changes: Sequence[Change]) -> str:
    """The step whose reading was taken, else the one that made the largest single edit.

    So "$25" is forgiven by the step that spelled it out, and not by the one that dropped a hyphen.
    """
    if len(changes) == 1:
        return changes[0].step

    def weight(change: Change) -> tuple[bool, int]:
        return change.matched, len(change.before.strip()) + len(change.after.strip())

    return max(changes, key=weight).step
