"""An alignment whose tokens know their place in the original text."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from polywer.measuring.unit import Unit
from polywer.values.joined import Joined
from polywer.values.segments import Segment

if TYPE_CHECKING:
    from polywer.normalize.trace import Traced


class Token(NamedTuple):
    """A unit as it was scored. `start` and `end` are offsets into the original text.

    Attributes:
        text: the token, normalized.
        steps: the normalization steps that changed that span, or removed something that touches it.
        segment: the segment that it starts in, with its line, speaker and times, if any.
    """

    text: str
    start: int
    end: int
    steps: tuple[str, ...]
    segment: Segment | None


class Aligned(NamedTuple):
    """One step of the path: C (a hit), S, D (no hypothesis token) or I (no reference token).

    Attributes:
        operation: that letter.
        reference, hypothesis: each side's token, with its `text`, `start`, `end`, `steps` and
            `segment`.
    """

    operation: str
    reference: Token | None
    hypothesis: Token | None


def locate(
    unit: Unit, traced: Traced, tokens: Sequence[str], segments: Sequence[Segment]
) -> list[Token]:
    """Finds the source of each token of a traced text."""
    starts, ends = unit.sources(traced, tokens)
    steps: list[tuple[str, ...]] = [()] * len(tokens)
    for change in traced.changes:
        touching = not change.after.strip()
        first = (bisect_left if touching else bisect_right)(ends, change.start)
        last = (bisect_right if touching else bisect_left)(starts, change.end)
        for index in range(first, last):
            if change.step not in steps[index]:
                steps[index] += (change.step,)
    owners = map(Joined(segments).segment, starts)
    return list(map(Token, tokens, starts, ends, steps, owners))


def pair_up(path: str, reference: Sequence[Token], hypothesis: Sequence[Token]) -> list[Aligned]:
    left, right = iter(reference), iter(hypothesis)
    return [
        Aligned(step, None if step == "I" else next(left), None if step == "D" else next(right))
        for step in path
    ]
