"""Excel workbooks. `line` is the row's number."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

from polywer.plugin import Fit, NotText, Segment, Source
from polywer_plugins.readers.common import grid, office

if TYPE_CHECKING:
    from zipfile import ZipFile

_FORMULA = re.compile(rb"[<:]f[\s/>]")
_ESCAPED_CONTROL = re.compile(r"_x(00[01][\dA-F])_")
_PLAIN_FORMAT = re.compile(r"(#,##)?(0+)(?:\.(0+))?(%?)")


def recognize(source: Source) -> Fit:
    return Fit.CERTAIN if office.holds(source, "xl/") else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    if "rows" not in source.memo:
        source.memo["rows"] = _table_rows(source)
    return grid.table(source, source.memo["rows"], ragged=True)


def _table_rows(source: Source) -> list[tuple[int, list[str | NotText]]]:
    with office.archive(source, "Excel") as files, _workbook(source, values=True) as book:
        sheet = source.details["sheet"] = _choose_sheet(source, book)
        rows = list(_rows(book[sheet]))
        if any("" in cells for _, cells in rows) and _has_formulas(files):
            _mark_uncalculated(source, sheet, book[sheet], rows)
    return rows


def _has_formulas(files: ZipFile) -> bool:
    parts = (name for name in files.namelist() if name.endswith(".xml"))
    return any(_FORMULA.search(files.read(name)) for name in parts)


@contextmanager
def _workbook(source: Source, *, values: bool) -> Iterator[Any]:
    import openpyxl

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
        tops = {s.title: [cells for _, cells in islice(_rows(s), grid.TITLE_ROWS)] for s in visible}
        scores = {name: (grid.find_header(source, top) or (0, 0))[1] for name, top in tops.items()}
        found = (
            [name for name, score in scores.items() if score > 1]
            or [name for name, score in scores.items() if score]
            or [name for name, top in tops.items() if any(map(any, top))]
            or names[:1]
        )
    if len(found) != 1:
        cause = f"there is no sheet {wanted!r}" if wanted else "several sheets could hold the table"
        listing = ", ".join(map(repr, found or names))
        raise source.error(f"{cause}. Choose one of {listing} with --sheet.")
    return found[0]


def _rows(sheet: Any) -> Iterator[tuple[int, list[str | NotText]]]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield number, [_text(cell) for cell in cells]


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
    source: Source, name: str, values: Any, rows: list[tuple[int, list[str | NotText]]]
) -> None:
    """A formula that no spreadsheet has run has no value, and would pass for an empty cell."""
    with _workbook(source, values=False) as book:
        sheets = zip(book[name].iter_rows(), values.iter_rows(), rows, strict=False)
        for formulas, results, (_, cells) in sheets:
            for place, (formula, result) in enumerate(zip(formulas, results, strict=False)):
                # The type "str" marks a formula whose result is text, even empty text.
                if formula.data_type == "f" and result.value is None and result.data_type != "str":
                    cells[place] = NotText(f"the formula {formula.value!r:.60} without its value")
