"""Speaker labels and timestamps inside a table's cells, or after the ids of a file's lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from polywer.inputs import formats
from polywer.inputs.transcript import Transcript, open_transcript
from polywer.sources.options import InputOptions
from polywer.sources.source import Source
from polywer.values.segments import Segment

_LABELLED = re.compile(r"\s*(?:[^:：\n]{1,40}[:：](?!\d)|【|\[[^]]*\d\])|.*?\[\d+:\d\d")
_SAMPLE = 1000

Cells = Callable[[], Iterable[Segment]]


class _Column(Source):
    """The texts of a column, as if they were the lines of a file."""

    def __init__(self, table: Source, texts: list[str]) -> None:
        vars(self).update(vars(table.again({})))
        self.head, self._texts = texts[:1], texts
        # Rows are in no order, so none is a title, and their times do not rise.
        unspoken = "labels" if table.options.says_unspoken("labels") else None
        self.options = InputOptions(spoken="titles,times", unspoken=unspoken)

    def lines(self) -> Iterator[str]:
        return iter(self._texts)

    @property
    def line_count(self) -> int:
        return len(self._texts)


def seem_labelled(source: Source, cells: Cells) -> bool:
    """Whether a third of the cells start with what may be a label, or hold a timestamp."""
    if source.options.says_unspoken("labels") is False:
        return False
    sample = [text for cell in islice(cells(), _SAMPLE) if (text := cell.text[:200].strip())]
    return 3 * sum(_LABELLED.match(text) is not None for text in sample) >= max(1, len(sample))


def as_prose(source: Source, cells: Cells) -> Transcript:
    """The cells' texts as a plain transcript, in which `line` is the row's."""
    lines = [
        (cell.line, line) for cell in cells() for line in cell.text.split("\n") if line.strip()
    ]
    column = _Column(source, [line for _, line in lines])
    plain = formats.plain(column)

    def read(source: Source) -> Iterator[Segment]:
        for segment in plain.read(source):
            segment.line = lines[(segment.line or 1) - 1][0]
            yield segment

    return open_transcript(column, replace(plain, read=read))


def prose_in_cells(side: Transcript) -> Transcript | None:
    """One side's texts `as_prose`, if they are cells that seem to have labels."""
    is_labelled = side.has_cells and seem_labelled(side.source, side.segments)
    return as_prose(side.source, side.segments) if is_labelled else None
