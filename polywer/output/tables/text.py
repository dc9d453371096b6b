"""Tables for a terminal."""

import shutil
import textwrap
from collections.abc import Sequence

from polywer.output.tables import Printout, TableCell, TableColumn, groups, rows, total_width
from polywer.support import terminal
from polywer.support.terminal import printable

_WITHOUT_A_TERMINAL = (100, 24)


def terminal_width() -> int:
    return shutil.get_terminal_size(_WITHOUT_A_TERMINAL).columns


def as_text(printout: Printout, room: int | None = None) -> str:
    """Without the notes, which a command prints to standard error."""
    room = room or terminal_width()

    def wrapped(text: str) -> str:
        return textwrap.fill(printable(text), room, subsequent_indent="  ", break_on_hyphens=False)

    blocks = []
    for table in printout.tables:
        panels = "\n\n".join(map(_panel, table.panels(room)))
        blocks.append(f"{wrapped(table.title)}\n{panels}" if table.title else panels)
        blocks += map(wrapped, printout.below(table))
    small_print = [*map(wrapped, printout.remarks), *map(printable, printout.signatures)]
    return "\n\n".join([*blocks, "\n".join(small_print)])


def _panel(columns: Sequence[TableColumn]) -> str:
    cells = [[_cell(column, TableCell(column.heading)) for column in columns]]
    cells += [[_cell(*each) for each in row] for row in rows(columns)]
    body = terminal.table(cells, [index for index, column in enumerate(columns) if column.numeric])
    if not any(column.group for column in columns):
        return body
    banners = (" " * terminal.COLUMN_GAP).join(_banner(name, own) for name, own in groups(columns))
    return f"{banners.rstrip()}\n{body}"


def _banner(name: str, columns: Sequence[TableColumn]) -> str:
    span = total_width(columns)
    ruled = name and len(columns) > 1
    return f" {printable(name)} ".center(span, "-") if ruled else printable(name).center(span)


def _cell(column: TableColumn, cell: TableCell) -> str:
    """In a column with marks, a space keeps the unmarked numbers in line."""
    return cell.text + (cell.mark or " ") if column.has_marks else cell.text
