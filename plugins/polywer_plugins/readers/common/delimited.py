"""Tables in text: RFC 4180's CSV with any usual separator, and TSV with or without quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from polywer.plugin import Fit, InputError, Segment, Source
from polywer_plugins.readers.common import grid
from polywer_plugins.readers.common.json_values import looks_like_json
from polywer_plugins.readers.common.memo import once_per_file

_SEPARATORS = ",\t;|"
_DECLARATION = re.compile(r"\"?sep=(.)\"?\s*", re.IGNORECASE)
_RULE = re.compile(r"[|: ]*--[-|: ]*")  # under the header of a table in Markdown
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


@once_per_file
def separator(source: Source) -> str:
    """The one that the file declares, else that gives the best header, else the most even rows."""
    declared = _DECLARATION.fullmatch(source.head[0]) if source.head else None
    if declared and declared[1] in _SEPARATORS:
        return declared[1]

    def rank(mark: str) -> tuple[int, float, bool]:
        rows, header = _sample(source, mark)
        widths = Counter(len(cells) for cells in rows if cells)
        even = max((n for width, n in widths.items() if width > 1), default=0)
        if header and len(rows[header.row]) == 1:
            even = 0
        is_likely_tab = mark == "\t" and (even > 0 or source.suffix in (".tsv", ".tab"))
        return header.known if header else 0, even, is_likely_tab

    return max(_SEPARATORS, key=rank)


@once_per_file
def _sample(source: Source, mark: str) -> tuple[list[list[str]], grid.Header | None]:
    """The first lines' cells, roughly, and the header among them."""
    lines = (line[:2000] for line in source.head[: grid.TITLE_ROWS])
    rows = [next(csv.reader([each], delimiter=mark, skipinitialspace=True), []) for each in lines]
    return rows, grid.find_header(source, rows)


def is_from_whisper(source: Source) -> bool:
    """Whether its columns are just start, end and text."""
    rows, header = _sample(source, separator(source))
    names = (cell.strip().lower() for cell in (rows[header.row] if header else ()))
    return sorted(filter(None, names)) == ["end", "start", "text"]


def fit(source: Source) -> Fit:
    if source.suffix in (".md", ".markdown") or looks_like_json(source) or is_from_whisper(source):
        return Fit.NO
    rows, header = _sample(source, separator(source))
    if header is None:
        is_grid = sum(len(cells) > 1 for cells in rows) > len(rows) / 2
        return Fit.CERTAIN if is_grid and grid.is_chosen_by_number(source) else Fit.NO
    if source.suffix in _TABLE_SUFFIXES:
        return Fit.CERTAIN
    # In a file of another name, "Text, please" is a sentence.
    width = len(rows[header.row])
    below = [cells for cells in rows[header.row + 1 :] if cells]
    even = 2 * sum(len(cells) == width for cells in below) >= len(below)
    return Fit.CERTAIN if header.known > 1 and (even or header.row == 0) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    mark = separator(source)
    source.details["separator"] = mark
    # The limit is the process's own, and its default of 128 KB is less than an hour of speech.
    csv.field_size_limit(max(csv.field_size_limit(), 1 << 26))
    if mark in ",;" or _is_quoted(source, mark):
        rows: Iterator[grid.Row] = _quoted(source, mark)
    else:
        rows = ((number, line.split(mark)) for number, line in enumerate(source.lines(), 1))
    if mark == "|":
        rows = (row for row in rows if not _RULE.fullmatch("|".join(row[1])))
    declared = source.head and _DECLARATION.fullmatch(source.head[0])
    return grid.table(source, islice(rows, 1 if declared else 0, None))


@once_per_file
def _is_quoted(source: Source, mark: str) -> bool:
    """Spreadsheets quote cells between tabs. Most programs do not, and their quotes are text."""
    if not any('"' in line for line in source.lines()):
        return False
    try:
        for _ in _quoted(source, mark):
            pass
    except InputError:
        return False
    return True


def _quoted(source: Source, mark: str) -> Iterator[grid.Row]:
    lines = (f"{line}\n" for line in source.lines())
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    first = 1
    try:
        for cells in reader:
            if reader.line_num > first and _swallowed_rows(cells, mark):
                raise csv.Error("it runs on into the next rows")
            yield first, cells
            first = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            f"a quotation mark is out of place ({error}). Put the whole cell in double quotes, "
            'and write each " inside it as "".',
            first,
        ) from None


def _swallowed_rows(cells: list[str], mark: str) -> bool:
    """Whether a stray quotation mark merged several full rows into this one."""
    lines = mark.join(cells).split("\n")
    # A comma before a space is likelier to be punctuation, as is one in a cell of two lines.
    if mark in ",;" and (len(lines) < 3 or any(f"{mark} " in cell for cell in cells)):
        return False
    return len(cells) > 1 and all(line.count(mark) == len(cells) - 1 for line in lines)
