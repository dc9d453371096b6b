"""Tables with the remarks beneath them, and a module for each way to write them.

Every string here is plain text. Each writer escapes it, so users' text never becomes markup.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from polywer.support.terminal import COLUMN_GAP, printable, width

GAP = COLUMN_GAP


class Entry(NamedTuple):
    """`mark` is a sign after a number. `strong` is bold, where there is bold."""

    text: str
    mark: str = ""
    strong: bool = False


def entries(texts: Iterable[str]) -> list[Entry]:
    return list(map(Entry, texts))


@dataclass(frozen=True)
class Field:
    """A column of a table.

    group: a heading that it shares with its neighbours.
    spare: if not 0, it is left out where room is short, the highest first.
    """

    heading: str
    entries: Sequence[Entry]
    group: str = ""
    numeric: bool = True
    spare: int = 0

    @cached_property
    def marked(self) -> bool:
        return any(entry.mark for entry in self.entries)

    @cached_property
    def width(self) -> int:
        texts = [self.heading, *(entry.text for entry in self.entries)]
        return max(width(printable(text)) for text in texts) + self.marked


@dataclass(frozen=True)
class Table:
    """`keys` name the rows, and are repeated when the table is folded."""

    title: str
    keys: Sequence[Field]
    fields: Sequence[Field]

    def panels(self, room: int | None = None) -> Iterator[list[Field]]:
        """The fields that hold anything, folded to fit `room` columns. Groups stay whole."""
        fields = [field for field in self.fields if any(entry.text for entry in field.entries)]

        def fits(some: Sequence[Field]) -> bool:
            return (
                room is None or sum(each.width + GAP for each in (*self.keys, *some)) <= room + GAP
            )

        for spare in sorted({field.spare for field in fields} - {0}, reverse=True):
            if not fits(fields):
                fields = [field for field in fields if field.spare != spare]
        panel: list[Field] = []
        for name, together in groups(fields):
            for more in [together] if name else [[field] for field in together]:
                if panel and not fits(panel + more):
                    yield [*self.keys, *panel]
                    panel = []
                panel += more
        yield [*self.keys, *panel]


@dataclass(frozen=True)
class Page:
    """The legend goes beneath the first table, and the rest beneath the last."""

    tables: Sequence[Table]
    remarks: Sequence[str] = ()
    signatures: Sequence[str] = ()
    notes: Sequence[str] = ()
    legend: str = ""

    def below(self, table: Table) -> list[str]:
        return [self.legend] if self.legend and table is self.tables[0] else []

    @property
    def paragraphs(self) -> list[str]:
        """The remarks and the notes."""
        return [*self.remarks, *(f"Note: {note}" for note in self.notes)]


def groups(fields: Sequence[Field]) -> list[tuple[str, list[Field]]]:
    return [(name, list(own)) for name, own in groupby(fields, lambda field: field.group)]


def rows(fields: Sequence[Field]) -> Iterator[list[tuple[Field, Entry]]]:
    for row in zip(*(field.entries for field in fields), strict=True):
        yield list(zip(fields, row, strict=True))
