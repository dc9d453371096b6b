"""Follows a pair's path from any place in the reference to the hypothesis."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from polywer.explanation.aligned import AlignedPair


class Projection:
    """Offsets are into the original reference."""

    def __init__(self, aligned: AlignedPair) -> None:
        path = aligned.path
        self._ends = aligned.reference.ends
        # The step of each reference token, and the end of the path.
        self._steps = [at for at, step in enumerate(path) if step != "I"] + [len(path)]
        self._tokens_heard = list(accumulate([step != "D" for step in path], initial=0))

    def next_step(self, offset: int) -> int:
        """The path's step for the first reference token from this offset on."""
        return self._steps[bisect_right(self._ends, offset)]

    def next_token(self, offset: int) -> int:
        """The hypothesis token that answers to the reference from this offset on."""
        return self._tokens_heard[self.next_step(offset)]
