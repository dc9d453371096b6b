"""Counts how often each error is made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polywer.explanation.marked import Marked, kind_of
from polywer.measuring.spans import Piece

KINDS = {"S": "substitution", "D": "deletion", "I": "insertion"}


class Frequent(NamedTuple):
    """An error as it was scored, so that "The" and "the" are one. An absent side is empty."""

    reference: str
    hypothesis: str
    times: int


def entries(marked: Marked, piece: Piece) -> Iterator[tuple[str, str, str]]:
    """The errors of a wrong run as they are tallied: S, D or I, the reference and the hypothesis.

    Words are grouped by spelling. Neighbouring characters are taken together, to be readable.
    """
    if marked.by_character:
        yield kind_of(piece), *marked.scored(piece)
        return
    for ours, theirs in marked.groups(piece):
        reference = marked.joined(marked.reference.tokens[ours.start : ours.stop])
        hypothesis = marked.joined(marked.hypothesis.tokens[theirs.start : theirs.stop])
        yield "S" if ours and theirs else "D" if ours else "I", reference, hypothesis


class Tally:
    """How often each of the `entries` occurs."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[tuple[str, str]]] = {kind: Counter() for kind in KINDS}

    def add(self, marked: Marked, errors: Iterable[Piece]) -> None:
        for piece in errors:
            for kind, reference, hypothesis in entries(marked, piece):
                self._counts[kind][reference, hypothesis] += 1

    def most_frequent(self, top: int | None) -> dict[str, list[Frequent]]:
        return {
            KINDS[kind]: [Frequent(*texts, times) for texts, times in counts.most_common(top)]
            for kind, counts in self._counts.items()
        }
