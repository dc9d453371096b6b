"""A page for a terminal."""

import shutil
import textwrap
from collections.abc import Sequence

from polywer.output.page import GAP, Entry, Field, Page, groups, rows
from polywer.support.terminal import printable, width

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
    lines = [[_padded(field, Entry(field.heading)) for field in fields]]
    if any(field.group for field in fields):
        lines.insert(0, [_banner(name, own) for name, own in groups(fields)])
    lines += [[_padded(*each) for each in row] for row in rows(fields)]
    return "\n".join((" " * GAP).join(line).rstrip() for line in lines)


def _banner(name: str, fields: Sequence[Field]) -> str:
    span = sum(field.width + GAP for field in fields) - GAP
    ruled = name and len(fields) > 1
    return f" {printable(name)} ".center(span, "-") if ruled else printable(name).center(span)


def _padded(field: Field, entry: Entry) -> str:
    text = printable(entry.text) + (entry.mark or " " * field.marked)
    gap = " " * (field.width - width(text))
    return gap + text if field.numeric else text + gap
