"""Where two systems' errors differ in one pair."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.pieces import errors_in
from polywer.measuring.spans import Piece


class _PathPoint(NamedTuple):
    """A place on a path: its step, and the tokens before it on each side."""

    step: int
    reference: int
    hypothesis: int


def disagreements(old: AlignedPair, new: AlignedPair) -> Iterator[tuple[Piece, Piece]]:
    """Each span of the reference that the two heard differently, as a piece of each one's path.

    Both paths are cut wherever neither is in a run of errors, and the parts are compared. So the
    pieces' differences in errors add up to the pair's.
    """
    same_tokens = old.reference.tokens == new.reference.tokens
    before, after = _cut_points(old, same_tokens), _cut_points(new, same_tokens)
    common = ((before[key], point) for key, point in after.items() if key in before)
    for (old_first, first), (old_last, last) in pairwise(common):
        old_steps, steps = (
            old.path[old_first.step : old_last.step],
            new.path[first.step : last.step],
        )
        if (old_steps + steps).strip("C"):
            was = old.piece(old_steps, old_first.reference, old_first.hypothesis)
            now = new.piece(steps, first.reference, first.hypothesis)
            if old.tokens(was)[1] != new.tokens(now)[1] or errors_in(old_steps) != errors_in(steps):
                yield was, now


def _cut_points(aligned: AlignedPair, by_index: bool) -> dict[tuple[str, int], _PathPoint]:
    """The places outside runs of errors, keyed by the reference token that they follow or precede.

    Insertions lie between the place after one token and the place before the next.

    by_index: name a token by its index, not its offset. Alternations can shift the indices.
    """
    path, reference, hypothesis = aligned.path, aligned.reference, aligned.hypothesis
    edges = list(accumulate((len(piece.operations) for piece in aligned.pieces), initial=0))
    inside = {
        at for run in aligned.wrong_runs for at in range(edges[run.start] + 1, edges[run.stop])
    }
    points = {("start", 0): _PathPoint(0, 0, 0)}
    left = right = 0
    for at, (previous, step) in enumerate(zip(f"I{path}", f"{path}I", strict=True)):
        if not (at in inside or reference.splits_source(left) or hypothesis.splits_source(right)):
            point = _PathPoint(at, left, right)
            if previous != "I":
                points.setdefault(("after", left if by_index else reference.ends[left - 1]), point)
            if step != "I":
                points.setdefault(("before", left if by_index else reference.starts[left]), point)
        left, right = left + (step != "I"), right + (step != "D")
    points["end", 0] = _PathPoint(len(path), len(reference.tokens), len(hypothesis.tokens))
    return points
