"""The differences between two original texts that were not counted."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from polywer.explanation.differences import EditedText


class Span(NamedTuple):
    """`text` is `original[start:end]` on one line, or empty if only the other side has anything."""

    start: int
    end: int
    text: str


class Forgiven(NamedTuple):
    step: str
    reference: Span
    hypothesis: Span


def join_loose_ends(
    found: Iterable[Forgiven], sides: Sequence[EditedText], steps: Collection[str]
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
