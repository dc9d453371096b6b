"""Formatted documents: the speech among their headings, paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence

from polywer.plugin import Segment, Source, header_score
from polywer_plugins.readers.common.ids import AUDIO_FILE
from polywer_plugins.readers.common.label_forms import is_name, is_numbered_speaker
from polywer_plugins.readers.common.prose import Prose
from polywer_plugins.readers.common.timestamps import split_bare_time, split_stamps

Row = tuple[int, Sequence[str]]

_TIME_CELL = re.compile(r"[\[(]?(\d+:\d\d[\d:.,]*)(?:\s*(?:[-–—~]|-*>)\s*[\d:.,]+)?[\])]?")
_NUMBER_CELL = re.compile(rf"[\[(#]?\d+(?:[.,]\d+)?s?[\]).]?|\w*[_-]\d+|{AUDIO_FILE}")
_SPEAKER_HEADING = re.compile(r"speaker|name|who|role|participant", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def raised(text: str) -> str:
    """Text that is set as a superscript. Its digits stay raised, or 10² would be read as 102."""
    return text.translate(_SUPERSCRIPTS)


class FormattedText:
    """Collects a document's blocks in reading order, and then reads them as `Prose`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines: list[tuple[int, str]] = []
        self._speakers: dict[int, str] = {}
        self._headings = 0

    def paragraph(self, number: int, text: str, *, count_lines: bool = True) -> None:
        """`count_lines` is off where `number` counts paragraphs, and so serves all their lines."""
        for offset, line in enumerate(text.split("\n")):
            if line.strip():
                self._lines.append((number + offset if count_lines else number, line.strip()))

    def heading(self, number: int, text: str) -> None:
        name = split_bare_time(split_stamps(text), "first").text.strip().rstrip(":")
        if is_numbered_speaker(name):
            self.paragraph(number, f"{name}:")
        elif text.strip():
            self._headings += 1

    def table(self, rows: Sequence[Row], *, has_header: bool = False) -> None:
        """A table such as number | time | speaker | words. One that only lays text out is prose."""
        rows = [(number, [" ".join(cell.split()) for cell in cells]) for number, cells in rows]
        width = max((len(cells) for _, cells in rows), default=0)
        full = [cells for _, cells in rows if len(cells) == width and any(cells)]
        header = full[0] if full and self._is_header(full, declared=has_header) else None
        columns = [[cells[n] for cells in full if cells != header] for n in range(width)]
        time = next((n for n, cells in enumerate(columns) if _all_match(_TIME_CELL, cells)), None)
        speaker, texts = self._choose_columns(columns, header, rows[0][0] if rows else None)
        for number, cells in rows:
            if cells == header:
                self._headings += 1
            elif len(cells) < width:
                self.paragraph(number, " ".join(cells))
            else:
                if speaker is not None and cells[speaker]:
                    self._speakers[number] = cells[speaker].rstrip(":：")
                clock = time is not None and _TIME_CELL.fullmatch(cells[time])
                words = " ".join(cells[place] for place in texts)
                self.paragraph(number, f"[{clock[1]}] {words}" if clock else words)

    def speech(self) -> Iterator[Segment]:
        if self._headings:
            self._source.details["headings"] = self._headings
        prose = Prose(self._source, lambda: self._lines, has_lists=True, speakers=self._speakers)
        return prose.segments()

    def _is_header(self, rows: Sequence[Sequence[str]], *, declared: bool) -> bool:
        first = rows[0]
        if len(rows) < 2 or any(_are_figures([cell]) or len(cell) > 40 for cell in first):
            return False
        below = [[cells[place] for cells in rows[1:]] for place in range(len(first))]
        return (
            declared
            or header_score(first, self._source.options) > 0
            or any(_SPEAKER_HEADING.fullmatch(cell) for cell in first)
            or any(cell and _are_figures(cells) for cell, cells in zip(first, below, strict=True))
        )

    def _choose_columns(
        self, columns: Sequence[Sequence[str]], header: Sequence[str] | None, line: int | None
    ) -> tuple[int | None, list[int]]:
        """The index of the speaker column, if there is one, and the indices of the text columns."""
        names = header or [""] * len(columns)
        filled = [place for place, cells in enumerate(columns) if any(cells)]
        worded = [place for place in filled if not _are_figures(columns[place])] or filled[-1:]
        named = [place for place in filled if header_score([names[place]], self._source.options)]
        by_heading = (place for place in filled if _SPEAKER_HEADING.search(names[place]))
        by_look = (place for place in worded[:-1] if _are_names(columns[place]))
        speaker = next(by_heading, next(by_look, None))
        texts = named or [place for place in worded if place != speaker]
        if len(texts) > 1 and (header or len(texts) < len(filled)):
            shown = " and ".join(repr(names[n] or max(columns[n])[:30]) for n in texts[:2])
            raise self._source.error(
                f"a table has several columns that could hold the speech, such as {shown}. Keep "
                "one, or save the table as CSV and choose with --ref-column and --hyp-column.",
                line,
            )
        return (None if speaker in texts else speaker), texts


def _all_match(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return any(cells) and all(pattern.fullmatch(cell) for cell in cells if cell)


def _are_figures(cells: Sequence[str]) -> bool:
    """Whether the cells are all numbers or ids, or all times."""
    return _all_match(_NUMBER_CELL, cells) or _all_match(_TIME_CELL, cells)


def _are_names(cells: Sequence[str]) -> bool:
    names = [cell.rstrip(":：") for cell in cells if cell]
    return all(name[-1:].isalnum() and (is_name(name) or name.isidentifier()) for name in names)
