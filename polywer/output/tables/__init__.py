"""Tables with the remarks beneath them, and a module for each way to write them.

Every string here is plain text. Each writer escapes it, so users' text never becomes markup.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from polywer.support.terminal import COLUMN_GAP, printable, width


class TableCell(NamedTuple):
    """`mark` is a sign after a number. `strong` is bold, where there is bold."""

    text: str
    mark: str = ""
    strong: bool = False


class TableColumn:
    """A heading and its cells. A cell may be given as its text alone.

    group: a heading that it shares with its neighbours.
    dispensable: if not 0, it may be left out of a table that is too wide, the highest first.
    """

    def __init__(
        self,
        heading: str,
        cells: Iterable[TableCell | str],
        group: str = "",
        *,
        numeric: bool = True,
        dispensable: int = 0,
    ) -> None:
        self.heading, self.group = heading, group
        self.cells = [TableCell(cell) if isinstance(cell, str) else cell for cell in cells]
        self.numeric, self.dispensable = numeric, dispensable
        self.has_marks = any(cell.mark for cell in self.cells)
        self.is_blank = not any(cell.text for cell in self.cells)

    @cached_property
    def width(self) -> int:
        texts = [self.heading, *(cell.text for cell in self.cells)]
        return max(width(printable(text)) for text in texts) + self.has_marks


def labels(heading: str, texts: Iterable[str]) -> TableColumn:
    return TableColumn(heading, texts, numeric=False)


@dataclass(frozen=True)
class Table:
    """`keys` are the columns that name the rows. They are repeated when the table is folded."""

    title: str
    keys: Sequence[TableColumn]
    columns: Sequence[TableColumn]

    @staticmethod
    def of_rows(
        title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], numeric: Collection[int]
    ) -> Table:
        """`numeric` has the indices of the columns of figures. Without rows, it has no columns."""
        columns = enumerate(zip(*rows, strict=True))
        made = [TableColumn(headings[at], cells, numeric=at in numeric) for at, cells in columns]
        return Table(title, [], made)

    def panels(self, room: int | None = None) -> list[list[TableColumn]]:
        """The columns that hold anything, folded into parts of at most `room` characters' width.

        A group of columns stays together.
        """
        columns = [column for column in self.columns if not column.is_blank]

        def fits(some: Sequence[TableColumn]) -> bool:
            return room is None or total_width([*self.keys, *some]) <= room

        for level in sorted({column.dispensable for column in columns} - {0}, reverse=True):
            if not fits(columns):
                columns = [column for column in columns if column.dispensable != level]
        panels: list[list[TableColumn]] = [[]]
        for name, together in groups(columns):
            for more in [together] if name else [[column] for column in together]:
                if panels[-1] and not fits(panels[-1] + more):
                    panels.append([])
                panels[-1] += more
        return [[*self.keys, *panel] for panel in panels]


@dataclass(frozen=True)
class Printout:
    """Some tables. The legend goes beneath the first, and the rest beneath the last."""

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


def total_width(columns: Sequence[TableColumn]) -> int:
    return sum(column.width + COLUMN_GAP for column in columns) - COLUMN_GAP


def groups(columns: Sequence[TableColumn]) -> list[tuple[str, list[TableColumn]]]:
    return [(name, list(own)) for name, own in groupby(columns, lambda column: column.group)]


def rows(columns: Sequence[TableColumn]) -> Iterator[list[tuple[TableColumn, TableCell]]]:
    for row in zip(*(column.cells for column in columns), strict=True):
        yield list(zip(columns, row, strict=True))
