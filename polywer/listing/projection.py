"""What a system made of any span of the reference, so that systems can be set side by side."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from polywer.explanation.marked import Marked


class Heard(NamedTuple):
    """The hypothesis at a span of the reference.

    operations: a letter for each step of the path there.
    tokens: as they were scored.
    start, end: offsets into the original hypothesis.
    """

    operations: str
    tokens: tuple[str, ...]
    start: int
    end: int

    @property
    def errors(self) -> int:
        return len(self.operations) - self.operations.count("C")


class Projection:
    """Follows a pair's path from offsets in the original reference to the hypothesis."""

    def __init__(self, marked: Marked) -> None:
        self.marked = marked
        path = marked.path
        # The step of each reference token, and the end of the path.
        self._steps = [at for at, step in enumerate(path) if step != "I"] + [len(path)]
        self._tokens_heard = list(accumulate([step != "D" for step in path], initial=0))

    def tokens(self, start: int, end: int) -> range:
        """The reference's tokens in a span. An empty span gives an empty range at its place."""
        side = self.marked.reference
        first = bisect_right(side.ends, start)
        return range(first, max(bisect_left(side.starts, end), first))

    def heard(self, start: int, end: int) -> Heard:
        """With the insertions on both sides of the span."""
        tokens, side = self.tokens(start, end), self.marked.hypothesis
        first_step = self._steps[tokens.start - 1] + 1 if tokens.start else 0
        last_step = self._steps[tokens.stop]
        first, last = self._tokens_heard[first_step], self._tokens_heard[last_step]
        operations = self.marked.path[first_step:last_step]
        return Heard(operations, tuple(side.tokens[first:last]), *side.span(first, last))

    def next_step(self, offset: int) -> int:
        """The path's step for the first reference token from this offset on."""
        return self._steps[self.tokens(offset, offset).start]

    def next_token(self, offset: int) -> int:
        """The hypothesis token that answers to the reference from this offset on."""
        return self._tokens_heard[self.next_step(offset)]
