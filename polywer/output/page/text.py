"""A page for a terminal."""

import shutil
import textwrap
from collections.abc import Sequence

from polywer.output.page import GAP, Entry, Field, Page, groups, rows
from polywer.support import terminal
from polywer.support.terminal import printable

_WITHOUT_A_TERMINAL = (100, 24)


def terminal_width() -> int:
    return shutil.get_terminal_size(_WITHOUT_A_TERMINAL).columns


def as_text(page: Page, room: int | None = None) -> str:
    """Without the notes, which a command prints to standard error."""
    room = room or terminal_width()

    def wrapped(text: str) -> str:
        return textwrap.fill(printable(text), room, subsequent_indent="  ", break_on_hyphens=False)

    blocks = []
    for table in page.tables:
        panels = "\n\n".join(map(_panel, table.panels(room)))
        blocks.append(f"{wrapped(table.title)}\n{panels}" if table.title else panels)
        blocks += map(wrapped, page.below(table))
    small_print = [*map(wrapped, page.remarks), *map(printable, page.signatures)]
    return "\n\n".join([*blocks, "\n".join(small_print)])


def _panel(fields: Sequence[Field]) -> str:
    cells = [[_cell(field, Entry(field.heading)) for field in fields]]
    cells += [[_cell(*each) for each in row] for row in rows(fields)]
    body = terminal.table(cells, [index for index, field in enumerate(fields) if field.numeric])
    if not any(field.group for field in fields):
        return body
    banners = (" " * GAP).join(_banner(name, own) for name, own in groups(fields))
    return f"{banners.rstrip()}\n{body}"


def _banner(name: str, fields: Sequence[Field]) -> str:
    span = sum(field.width + GAP for field in fields) - GAP
    ruled = name and len(fields) > 1
    return f" {printable(name)} ".center(span, "-") if ruled else printable(name).center(span)


def _cell(field: Field, entry: Entry) -> str:
    """In a column with marks, a space keeps the unmarked numbers in line."""
    return entry.text + (entry.mark or " ") if field.marked else entry.text
