"""Formatted documents: the speech among their headings, paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence

from polywer.plugin import Segment, Source, header_score, seconds
from polywer_plugins.readers.common.prose import speech
from polywer_plugins.readers.common.speakers import NUMBERED_SPEAKER, is_name
from polywer_plugins.readers.common.timestamps import unstamp

_TIME_CELL = re.compile(r"[\[(]?(\d+:\d\d[\d:.,]*)(?:\s*[-–]\s*[\d:.,]+)?[\])]?")


class Outline:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines: list[tuple[int, str]] = []
        self._headings: list[str] = []

    def paragraph(self, number: int, text: str, *, count_lines: bool = True) -> None:
        for offset, line in enumerate(text.split("\n")):
            if line.strip():
                self._lines.append((number + offset * count_lines, line.strip()))

    def heading(self, number: int, text: str) -> None:
        name = unstamp(text, bare=True).text.strip().rstrip(":")
        if NUMBERED_SPEAKER.fullmatch(name):
            self.paragraph(number, f"{name}:")
        elif text.strip():
            self._headings.append(text.strip())

    def row(self, number: int, cells: Sequence[str]) -> None:
        """A table's row, such as time | speaker | words, as the line that it stands for."""
        filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
        if len(filled) > 1 and header_score(filled, self._source.options) > 1:
            self._headings.append(" ".join(filled))
            return
        opening = ""
        while len(filled) > 1:
            time = _TIME_CELL.fullmatch(filled[0])
            if time and seconds(time[1]) is not None:
                opening = opening if "[" in opening else f"[{time[1]}] {opening}"
            elif is_name(filled[0].rstrip(":")) and not opening.endswith(": "):
                opening += f"{filled[0].rstrip(':')}: "
            else:
                break
            del filled[0]
        self.paragraph(number, opening + " ".join(filled))

    def speech(self) -> Iterator[Segment]:
        if self._headings:
            self._source.details["headings"] = len(self._headings)
            more = f" and {len(self._headings) - 1} more" if len(self._headings) > 1 else ""
            self._source.note(f"headings were not scored: {self._headings[0][:60]!r}{more}.")
        return speech(self._source, lambda: self._lines)
