"""Where in the input a part of a pair came from."""

from collections.abc import Sequence
from typing import NamedTuple

from polywer.values.joined import Joined
from polywer.values.segments import Pair, Segment


class Place(NamedTuple):
    """Where something is in one side's input. `time` is its segment's start, in seconds."""

    file: str | None
    line: int | None
    time: float | None
    speaker: str | None


class Locator(Joined):
    """Leads from an offset in one side's text to its place in the input."""

    def __init__(self, segments: Sequence[Segment], file: str | None) -> None:
        super().__init__(segments)
        self._file = file

    def place(self, offset: int) -> Place:
        segment = self.segment(offset)
        if segment is None:
            return Place(self._file, None, None, None)
        return Place(segment.file or self._file, segment.line, segment.start, segment.speaker)


def locators(pair: Pair) -> tuple[Locator, Locator]:
    return (
        Locator(pair.reference_segments, pair.reference_file),
        Locator(pair.hypothesis_segments, pair.hypothesis_file),
    )


def name_of(pair: Pair, position: int) -> str:
    """A pair without an id goes by its number."""
    return pair.id or str(position + 1)
