"""Rows of cells, from text or a workbook, under a header that may have a title above it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from polywer.plugin import InputOptions, NotText, Segment, Source, header_score
from polywer_plugins.readers.common import ids

Row = tuple[int, Sequence[Any]]

TITLE_ROWS = 50
# An id, a number or a time, which no header would be.
_FIGURE = re.compile(rf"[\w./\\:-]*\d[\w./\\:-]*|{ids.AUDIO_FILE}", re.ASCII)
_COLUMN_NAME = re.compile(r"(?=.{1,40}$)[\w.()/-]+(?: [\w.()/-]+){0,3}(?<!\.)")
_NAMES_A_TEXT = re.compile(r"_|[a-z]\d|transcri|\b(?:text|column|system|model)\b", re.IGNORECASE)
_SPREADSHEET_ERRORS = frozenset(["#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#ERROR!"])


class Header(NamedTuple):
    """The index of a header among a table's first rows, and how many known column names it has."""

    row: int
    known: int


def is_chosen_by_number(source: Source) -> bool:
    """Whether the user chose this file's columns by their places."""
    options = source.options
    own = {"reference": options.ref_columns, "hypothesis": options.hyp_columns}
    given = own.get(source.role or "", options.text_columns)
    return bool(given) and all(name.isdecimal() for name in given)


def find_header(source: Source, rows: Sequence[Sequence[Any]]) -> Header | None:
    """The row with the most known column names."""
    # A column that was chosen by its number must not make a header of a row of numbers.
    names = [name for name in source.options.text_columns if not name.isdecimal()]
    options = InputOptions(hyp_column=names)
    scores = [header_score((str(cell)[:80] for cell in cells), options) for cells in rows]
    best = max(scores, default=0)
    if not best:
        return None
    places = [place for place, score in enumerate(scores) if score == best]
    # A title such as "Transcript" has fewer cells than the header under it.
    place = max(places, key=lambda place: _width(rows[place]))
    # Further down, one known word is likelier to be somebody's utterance.
    if best == 1 and any(_width(cells) >= _width(rows[place]) for cells in rows[:place]):
        return None
    return Header(place, best)


def table(source: Source, rows: Iterable[Row], *, ragged: bool = False) -> Iterator[Segment]:
    """The rows below the header. `ragged` allows rows that stop after their last value."""
    rows = iter(rows)
    top = list(islice(rows, TITLE_ROWS))
    if not any(_width(cells) for _, cells in top):
        top = [row for row in rows if _width(row[1])]
    if not top:
        return
    header, names, first = _names(source, [cells for _, cells in top])
    width, blank = len(names), [""] * len(names)
    for number, cells in chain(top[first:], rows):
        if cells == header:
            continue  # files joined end to end repeat their header
        if len(cells) != width or not str(cells[0]).strip():
            filled = _width(cells)
            if not filled and width > 1:
                continue
            if (filled > width or (len(cells) < width and filled)) and not ragged:
                raise _broken_row(source, number, len(cells), width)
            cells = [*cells, *blank][:width]
        row = dict(zip(names, cells, strict=True))
        if not _SPREADSHEET_ERRORS.isdisjoint(cells):
            for name, cell in row.items():
                if cell in _SPREADSHEET_ERRORS:
                    row[name] = NotText(f"the spreadsheet error {cell}")
        yield Segment("", columns=row, line=number)


def _names(source: Source, top: list[Sequence[Any]]) -> tuple[Sequence[Any] | None, list[str], int]:
    """The header's cells if there is one, the columns' names, and where the data start."""
    found = find_header(source, top)
    filled = [cells for cells in top if _width(cells)]
    width = max(map(_width, filled))
    if found is None and (names := _names_without_header(source, filled, width)):
        return None, names, 0
    usual = min(width, 2)
    place = found.row if found else next(n for n, cells in enumerate(top) if _width(cells) >= usual)
    header = top[place]
    names = [str(cell).strip() or f"column {n}" for n, cell in enumerate(header, 1)]
    names = names[: _width(header)]
    times_used = Counter(names)
    for number, name in enumerate(names, 1):
        if str(number) in source.options.text_columns:
            names[number - 1] = name if str(number) in names else str(number)
        elif times_used[name] > 1 and header_score([name], source.options):
            raise source.error(
                f"two columns are named {name!r}. Rename one, or choose by number, as in "
                "--ref-column 2 --hyp-column 3."
            )
    if place and any(map(_width, top[:place])):
        source.details["rows_above_header"] = place
    return header, names, place + 1


def _names_without_header(
    source: Source, rows: list[Sequence[Any]], width: int
) -> list[str] | None:
    """The columns' names, if the first row is data."""
    keys = [str(cells[0]).strip() for cells in rows]
    is_keyed = ids.may_be_id(keys[0]) and (len(rows) == 1 or ids.are_likely(keys, len(rows)))
    if is_chosen_by_number(source):
        if _is_header(source, rows):
            return None
        names = [str(place) for place in range(1, width + 1)]
        return ["id", *names[1:]] if is_keyed and "1" not in source.options.text_columns else names
    if is_keyed and min(len(cells) for cells in rows) <= 2 and width > 1:
        return ["id", "text"]
    if len(rows) > 1:
        return None
    if width > 1:
        raise source.error(
            f"it has one row of {width} cells, and no header. Add one, or choose by number, as in "
            "--ref-column 1 --hyp-column 2. If it is one sentence, give --input-format text."
        )
    return ["text"]


def _is_header(source: Source, rows: Sequence[Sequence[Any]]) -> bool:
    """Whether a first row of unknown words names the columns that were chosen by number."""
    if (said := source.options.says_unspoken("titles")) is not None:
        return said
    first, *rest = ([str(cell).strip() for cell in cells] for cells in rows)
    below = [[cells[place] for cells in rest if place < len(cells)] for place in range(len(first))]
    for cell, cells in zip(first, below, strict=True):
        if cells and all(map(_FIGURE.fullmatch, cells)):
            return not _FIGURE.fullmatch(cell)
    chosen = [int(name) - 1 for name in source.options.text_columns if name.isdecimal()]
    texts = [first[place] for place in chosen if 0 <= place < len(first)]
    said_again = {cell for cells in below for cell in cells}.intersection(texts)
    if not rest or said_again or len(set(first)) < len(first) or not _may_be_names(texts):
        return False
    raise source.error(
        f"its first row, {', '.join(map(repr, texts))}, may be a header or speech. Give --unspoken "
        "titles to leave it out, or --spoken titles to score it."
    )


def _may_be_names(texts: Sequence[str]) -> bool:
    """Whether the first cells of the chosen columns are written as columns' names are."""
    from difflib import SequenceMatcher

    if not all(map(_COLUMN_NAME.fullmatch, texts)):
        return False
    if any(map(_NAMES_A_TEXT.search, texts)):
        return True
    if len(texts) == 1:
        return " " not in texts[0] and (texts[0].isascii() or len(texts[0]) <= 4)
    is_brief = all(text.count(" ") < 2 or text[0].isupper() for text in texts)
    # A reference and its hypothesis are much alike.
    return is_brief and SequenceMatcher(None, texts[0].lower(), texts[1].lower()).ratio() < 0.7


def _width(cells: Sequence[Any]) -> int:
    """The number of cells up to the last that holds something."""
    width = len(cells)
    while width and not str(cells[width - 1]).strip():
        width -= 1
    return width


def _broken_row(source: Source, line: int, found: int, width: int) -> Exception:
    remedy = (
        "Put a text that holds the separator in double quotes."
        if found > width
        else "Is it cut short, or does a text hold a line break outside quotes?"
    )
    cells = "1 cell" if found == 1 else f"{found} cells"
    return source.error(f"the row has {cells}, but the table has {width} columns. {remedy}", line)
