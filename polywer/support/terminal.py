"""Text that is safe to print, laid out in columns."""

import re
from collections.abc import Collection, Sequence

COLUMN_GAP = 2

# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of a user's text, with anything that a terminal would act on shown as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def width(text: str) -> int:
    """The terminal columns that a text takes up."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    # It gives -1 for a text that holds a control character.
    return wcswidth(_UNSAFE.sub(" ", text))


def table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    """Rows in columns. Those whose index is in `right` are aligned to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - width(cell))
        return gap + cell if index in right else cell + gap

    lines = ((" " * COLUMN_GAP).join(map(padded, range(len(row)), row)) for row in cells)
    return "\n".join(line.rstrip() for line in lines)
