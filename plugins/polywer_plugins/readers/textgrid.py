"""Praat's TextGrid, in its long and short text formats.

As in Praat, only numbers, quoted texts and flags count. The long format's labels are comments.
"""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import tiers
from polywer_plugins.readers.common.times import time_in

_VALUE = re.compile(
    r'(?:[^"!\[\d.<+-]++|\[[^\]\n]{0,20}\]|![^\n]*+)*+(?:"((?:[^"]++|"")*+)"|(\S+))?'
)


def read(source: Source) -> Iterator[Segment]:
    values = _Values(source)
    values.text()
    if values.text() != "TextGrid":
        raise source.error("this is a Praat file, but not a TextGrid, so it holds no words.")
    values.skip(2)
    found = []
    for _ in range(values.count() if values.bare() == "<exists>" else 0):
        has_intervals, name = values.text() == "IntervalTier", values.text()
        values.skip(2)
        segments = []
        for _ in range(values.count()):
            start = values.time()
            end = values.time() if has_intervals else start
            text = " ".join(values.text().split())
            segments.append(Segment(text, start=start, end=end, line=values.line))
        # A tier of points marks moments, such as tones.
        if has_intervals:
            found.append(tiers.Tier(name, segments))
    values.finish()
    return tiers.speech(source, found)


class _Values:
    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text()
        self._found = _VALUE.finditer(self._text)
        self._line, self._counted, self._offset = 1, 0, 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._offset)
        self._counted = self._offset
        return self._line

    def text(self) -> str:
        return self._next(1, "a text in quotes").replace('""', '"')

    def bare(self) -> str:
        return self._next(2, "a number")

    def time(self) -> float:
        return time_in(self._source, self.bare(), self.line)

    def count(self) -> int:
        return int(self.time())

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.bare()

    def finish(self) -> None:
        if any(found.lastindex for found in self._found):
            raise self._source.error("more follows than the sizes say. Save it again.", self.line)

    def _next(self, group: int, what: str) -> str:
        found = next(self._found, None)
        self._offset = found.end() if found else self._offset
        if found is None or found[group] is None:
            raise self._source.error(f"{what} should come here. Is the file cut short?", self.line)
        return found[group]
