"""Leads from an offset in a text back to the segments that it was joined from."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from polywer.segments import Segment


class Joined:
    """Segments with one character between each and the next. `starts` has their offsets."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self._segments = segments
        self.starts = [0, *accumulate([len(segment.text) + 1 for segment in segments[:-1]])]

    def index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def segment(self, offset: int) -> Segment | None:
        return self._segments[self.index(offset)] if self._segments else None
