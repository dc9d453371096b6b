"""The parts of a text that are left once its alternations have been chosen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from polywer.markup.parser import Stretch
from polywer.normalize.chain import Chain
from polywer.normalize.trace import Traced, trace_pair


class Chosen(NamedTuple):
    """The stretches of a given text that were kept."""

    given: str
    kept: Sequence[Stretch]

    @staticmethod
    def whole(text: str) -> Chosen:
        return Chosen(text, [Stretch(0, len(text))])

    @property
    def text(self) -> str:
        return " ".join(self.given[start:end] for start, end in self.kept)

    def placed(self, traced: Traced) -> Traced:
        """A trace of `text`, with offsets into the given text."""
        # A stretch's last place is both its end and the start of the space that follows it.
        places = [at for start, end in self.kept for at in range(start, end + 1)] or [0]
        return Traced(
            traced.text,
            [places[at] for at in traced.starts],
            [places[at] for at in traced.ends],
            [each.moved(places[each.start], places[each.end]) for each in traced.changes],
        )


class Resolved(ABC):
    """A pair that had markup or several references.

    scored: the two texts that metrics count.
    chosen: the parts of the given texts that they were made from.
    path: the alignment by words, where that is already known.
    """

    scored: list[str]
    chosen: list[Chosen]
    path: str | None = None

    @abstractmethod
    def trace(self, chain: Chain) -> tuple[Traced, Traced]: ...


class ChosenPair(Resolved):
    """Two chosen texts, normalized and matched as any pair is."""

    def __init__(self, chain: Chain, reference: Chosen, hypothesis: Chosen) -> None:
        self.chosen = [reference, hypothesis]
        self.scored = [texts[0] for texts in chain.prepare([reference.text], [hypothesis.text])]

    def trace(self, chain: Chain) -> tuple[Traced, Traced]:
        reference, hypothesis = self.chosen
        left, right = trace_pair(chain, reference.text, hypothesis.text)
        return reference.placed(left), hypothesis.placed(right)
