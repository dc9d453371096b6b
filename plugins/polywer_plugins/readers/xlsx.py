"""Excel workbooks. `line` is the row's number."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from itertools import islice, pairwise
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from polywer.plugin import NotText, Segment, Source
from polywer_plugins.readers.common import grid, office
from polywer_plugins.readers.common.memo import once_per_file

_FORMULA = re.compile(rb"[<:]f[\s/>]")
_MERGED = re.compile(rb"[<:]mergeCell ref=\"([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)\"")
_WIDEST_GAP = 50
_ESCAPED_CONTROL = re.compile(r"_x(00[01][\dA-F])_")
_PLAIN_FORMAT = re.compile(r"(#,##)?(0+)(?:\.(0+))?(%?)")


def read(source: Source) -> Iterator[Segment]:
    return grid.table(source, _table_rows(source), ragged=True)


@once_per_file
def _table_rows(source: Source) -> list[grid.Row]:
    with office.archive(source, "Excel") as files, _workbook(source, values=True) as book:
        name = source.details["sheet"] = _choose_sheet(source, book)
        sheet = book[name]
        width = _width(sheet)
        rows = dict(_rows(sheet, width))
        if any("" in cells for cells in rows.values()) and _has_formulas(files):
            _mark_uncalculated(source, sheet, rows, width)
        # A sheet that is only read does not give its merged ranges.
        for merged in _MERGED.finditer(files.read(sheet._worksheet_path)):
            _fill_merged(source, rows, merged[1].decode())
    # In a table of one column, an empty row is an empty text.
    numbers = range(1, max(rows, default=0) + 1) if width == 1 else sorted(rows)
    return [(number, rows.get(number, [""])) for number in numbers]


def _width(sheet: Any) -> int:
    """How far the table reaches. A cell far to its right, or one with only a format, is no part."""
    top = sheet.iter_rows(max_row=grid.TITLE_ROWS, values_only=True)
    used = sorted({n for row in top for n, value in enumerate(row, 1) if value is not None})
    gaps = (last for last, following in pairwise(used) if following - last > _WIDEST_GAP)
    return next(gaps, used[-1] if used else _WIDEST_GAP)


def _fill_merged(source: Source, rows: dict[int, list[str | NotText]], merged: str) -> None:
    """Cells that are merged down a column show the top one's value in each row."""
    left, top, right, bottom = range_boundaries(merged)
    if top not in rows or left > len(rows[top]):
        return
    value = rows[top][left - 1]
    own = [
        rows[number] for number in range(top, min(bottom, top + len(rows)) + 1) if number in rows
    ]
    if len(own) > 1 and any(_are_parts(value, column) for column in zip(*own, strict=True)):
        raise source.error(
            f"the merged cells {merged} hold one text, and the rows beside them hold its parts. "
            "Put the parts in one cell.",
            top,
        )
    for cells in own:
        cells[left - 1] = value
        for place in range(left, min(right, len(cells))):
            cells[place] = NotText(f"part of the merged cells {merged}", "")


def _are_parts(whole: str | NotText, cells: Sequence[str | NotText]) -> bool:
    text, parts = str(whole).casefold()[:500], [str(cell).casefold() for cell in cells]
    if len(text) < 10 or any(4 * len(part) > 3 * len(str(whole)) for part in parts):
        return False
    return SequenceMatcher(None, text, " ".join(parts)[:500], autojunk=False).ratio() > 0.7


def _has_formulas(files: ZipFile) -> bool:
    parts = (name for name in files.namelist() if name.endswith(".xml"))
    return any(_FORMULA.search(files.read(name)) for name in parts)


@contextmanager
def _workbook(source: Source, *, values: bool) -> Iterator[Any]:
    with source.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that it would not save
        with closing(openpyxl.load_workbook(stream, read_only=True, data_only=values)) as book:
            for sheet in book.worksheets:
                # Some programs state a wrong size, which would cut the table short.
                sheet.reset_dimensions()
            yield book


def _choose_sheet(source: Source, book: Any) -> str:
    names: list[str] = [sheet.title for sheet in book.worksheets]
    if wanted := source.options.sheet:
        found = [name for name in names if name.casefold() == wanted.casefold()]
    else:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        tops = {
            sheet.title: [
                cells for _, cells in islice(_rows(sheet, _width(sheet)), grid.TITLE_ROWS)
            ]
            for sheet in visible
        }
        headers = {name: grid.find_header(source, top) for name, top in tops.items()}
        found = (
            [name for name, header in headers.items() if header and header.known > 1]
            or [name for name, header in headers.items() if header]
            or [name for name, top in tops.items() if any(map(any, top))]
            or names[:1]
        )
    if len(found) != 1:
        cause = f"there is no sheet {wanted!r}" if wanted else "several sheets could hold the table"
        listing = ", ".join(map(repr, found or names))
        raise source.error(f"{cause}. Choose one of {listing} with --sheet.")
    return found[0]


def _rows(sheet: Any, width: int) -> Iterator[tuple[int, list[str | NotText]]]:
    """The rows that hold something."""
    blank = None
    for number, cells in enumerate(sheet.iter_rows(max_col=width), 1):
        if cells is blank:
            continue  # openpyxl gives one object for all the rows that the file leaves out
        if any(texts := [_text(cell) for cell in cells]):
            yield number, texts
        else:
            blank = cells


def _text(cell: Any) -> str | NotText:
    """The cell as Excel shows it, where that is certain."""
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return NotText(f"the spreadsheet error {value}")
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return NotText(f"a date or time that Excel made of what was typed, {value}", str(value))
    style = cell.number_format or "General"
    if style in ("General", "@"):
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    if found := _PLAIN_FORMAT.fullmatch(style):
        decimals = len(found[3] or "")
        width = len(found[2]) + (decimals + 1 if decimals else 0)
        grouping = "," if found[1] else ""
        return f"{value * (100 if found[4] else 1):0{width}{grouping}.{decimals}f}{found[4]}"
    return NotText(f"the number {value} in the format {style}", str(value))


def _mark_uncalculated(
    source: Source, values: Any, rows: dict[int, list[str | NotText]], width: int
) -> None:
    """A formula that no spreadsheet has run has no value, and would pass for an empty cell."""
    with _workbook(source, values=False) as book:
        sheets = (each.iter_rows(max_col=width) for each in (book[values.title], values))
        for number, (formulas, results) in enumerate(zip(*sheets, strict=False), 1):
            for place, (formula, result) in enumerate(zip(formulas, results, strict=False)):
                # The type "str" marks a formula whose result is text, even empty text.
                if formula.data_type == "f" and result.value is None and result.data_type != "str":
                    cells = rows.setdefault(number, [""] * width)
                    cells[place] = NotText(f"the formula {formula.value!r:.60} without its value")
