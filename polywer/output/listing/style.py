"""How a listing is printed. Colour only repeats what letters and brackets say."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from polywer.errors import SettingsError, unknown
from polywer.output.tables.text import terminal_width
from polywer.support.terminal import printable

VIEWS = ("aligned", "lines", "summary")
NARROWEST = 20
_COLOURS = {"S": "1;33", "D": "1;31", "I": "1;36", "title": "1"}


@dataclass(frozen=True, kw_only=True)
class Style:
    """Each field is the option of `polywer errors` with the same name.

    context: the columns of text to show on each side of an error. None shows a short pair whole.
    limit: how many pairs to list for each result.
    """

    view: str = "aligned"
    context: int | None = None
    limit: int | None = None
    width: int | None = None
    color: bool = False

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise SettingsError(unknown("view", self.view, VIEWS))
        for name in ("context", "limit", "width"):
            value = getattr(self, name)
            if value is not None and (not isinstance(value, int) or value < 0):
                raise SettingsError(f"{name} is {value!r}. Give a whole number, 0 or more.")

    @property
    def room(self) -> int:
        return self.width or terminal_width()

    def paragraph(self, text: str) -> str:
        return textwrap.fill(printable(text), max(self.room, NARROWEST))

    def title(self, text: str) -> str:
        return self.paint(printable(text), "title")

    def paint(self, text: str, kind: str) -> str:
        return f"\x1b[{_COLOURS[kind]}m{text}\x1b[0m" if self.color and text else text
