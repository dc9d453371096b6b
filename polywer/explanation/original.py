"""One side of a pair as it was written, and where in the input each part of it came from."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from polywer.measuring.unit import Unit
from polywer.normalize.trace import Traced
from polywer.values.joined import Joined
from polywer.values.segments import Segment

CLUSTER = regex.compile(r"\X")
_JOINING = regex.compile(r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=V}\p{GCB=RI}]")
_CONTEXT = 30
_BLANK = Segment("")


class Snippet(NamedTuple):
    """A span of one original text, with the text around it and its place in the input.

    start, end: offsets into the pair's text. They are equal where this side has nothing.
    time: the start of its segment, in seconds.
    """

    text: str
    before: str
    after: str
    start: int
    end: int
    file: str | None
    line: int | None
    time: float | None
    speaker: str | None


class OriginalText:
    """`text` is the given one with spaces for its line feeds. Offsets are into that.

    tokens: as they were scored. `starts` and `ends` have their offsets.
    changes: the edits that normalization made.
    """

    def __init__(
        self, text: str, segments: Sequence[Segment], file: str | None, traced: Traced, unit: Unit
    ) -> None:
        self.text = text.replace("\n", " ")
        self.tokens = unit.tokens(traced.text)
        self.starts, self.ends = unit.sources(traced, self.tokens)
        self.changes = traced.changes
        self._segments, self._file = segments, file
        self._joined = Joined(segments) if len(segments) > 1 else None
        if not text.isascii() and _JOINING.search(text):
            self._take_whole_clusters()

    def in_turns(self) -> str:
        """`text` with a line feed in place of the space wherever the speaker changes."""
        if self._joined is None:
            return self.text
        cuts = [
            start
            for start, (before, after) in zip(
                self._joined.starts[1:], pairwise(self._segments), strict=True
            )
            if before.speaker != after.speaker and not after.attached
        ]
        turns = pairwise([0, *cuts, len(self.text) + 1])
        return "\n".join(self.text[start : following - 1] for start, following in turns)

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The span of some tokens. With none, it is empty and lies at the end of the one before."""
        end = self.ends[stop - 1] if stop else 0
        return (self.starts[first] if first < stop else end), end

    def splits_source(self, token: int) -> bool:
        """Whether a token and the one before it were written as one, as "25" is for two words."""
        return 0 < token < len(self.starts) and self.starts[token] < self.ends[token - 1]

    def segment(self, offset: int) -> Segment:
        """The segment that holds an offset. A text without segments gets a blank one."""
        index = self._joined.index(offset) if self._joined else 0
        return self._segments[index] if self._segments else _BLANK

    def file_and_line(self, offset: int) -> tuple[str | None, int | None]:
        segment = self.segment(offset)
        return segment.file or self._file, segment.line

    def snippet(self, start: int, end: int) -> Snippet:
        text = self.text
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        # Cut at a space, or else between two clusters.
        if start > _CONTEXT:
            _, space, rest = before.partition(" ")
            before = rest if space and rest else "".join(CLUSTER.findall(before)[1:])
        if end + _CONTEXT < len(text):
            rest, space, _ = after.rpartition(" ")
            after = rest if space and rest else "".join(CLUSTER.findall(after)[:-1])
        segment = self.segment(start)
        place = *self.file_and_line(start), segment.start, segment.speaker
        return Snippet(text[start:end], before, after, start, end, *place)

    def _take_whole_clusters(self) -> None:
        """A tone mark or a vowel sign cannot be shown apart from its letter."""
        edges = [0, *accumulate(map(len, CLUSTER.findall(self.text)))]
        self.starts = [edges[bisect_right(edges, at) - 1] for at in self.starts]
        self.ends = [edges[bisect_left(edges, at)] for at in self.ends]


def error_time(reference: float | None, hypothesis: float | None, deleted: bool) -> float | None:
    """When an error happens, given the start of its segment on each side.

    For a deletion, the hypothesis only has the time of the word before, which may be long past.
    """
    if reference is None or hypothesis is None:
        return hypothesis if reference is None else reference
    return max(reference, hypothesis) if deleted else hypothesis
