"""Tables in text: RFC 4180's CSV with any usual separator, and TSV with or without quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from polywer.plugin import Fit, InputError, Segment, Source
from polywer_plugins.readers.common import grid
from polywer_plugins.readers.common.json_values import looks_like_json

_SEPARATORS = ",\t;|"
_DECLARATION = re.compile(r"\"?sep=(.)\"?\s*", re.IGNORECASE)
_RULE = re.compile(r"[|: ]*--[-|: ]*")  # under the header of a table in Markdown
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


def separator(source: Source) -> str:
    """The one that gives the best header, or else the most even rows."""
    if "separator" not in source.memo:
        declared = _DECLARATION.fullmatch(source.head[0]) if source.head else None

        def rank(mark: str) -> tuple[int, float, bool]:
            rows, header = sample(source, mark)
            widths = Counter(len(cells) for cells in rows if cells)
            even = max((n for width, n in widths.items() if width > 1), default=0)
            if header and len(rows[header[0]]) == 1:
                even = 0
            return header[1] if header else 0, even, mark == "\t" and (even > 0 or _is_tsv(source))

        if declared and declared[1] in _SEPARATORS:
            source.memo["separator"] = declared[1]
        else:
            source.memo["separator"] = max(_SEPARATORS, key=rank)
    mark: str = source.memo["separator"]
    return mark


def sample(source: Source, mark: str) -> tuple[list[list[str]], tuple[int, int] | None]:
    """The first lines' cells, roughly, and the header that `grid.find_header` finds in them."""
    key = f"sample {mark}"
    if key not in source.memo:
        lines = (line[:2000] for line in source.head[: grid.TITLE_ROWS])
        rows = [
            next(csv.reader([each], delimiter=mark, skipinitialspace=True), []) for each in lines
        ]
        source.memo[key] = rows, grid.find_header(source, rows)
    rows, header = source.memo[key]
    return rows, header


def fit(source: Source) -> Fit:
    if source.suffix in (".md", ".markdown") or looks_like_json(source):
        return Fit.NO
    rows, header = sample(source, separator(source))
    if header is None:
        is_grid = sum(len(cells) > 1 for cells in rows) > len(rows) / 2
        return Fit.CERTAIN if is_grid and grid.by_number(source) else Fit.NO
    place, known = header
    if source.suffix in _TABLE_SUFFIXES:
        return Fit.CERTAIN
    # In a file of another name, "Text, please" is a sentence.
    width = len(rows[place])
    below = [cells for cells in rows[place + 1 :] if cells]
    even = 2 * sum(len(cells) == width for cells in below) >= len(below)
    return Fit.CERTAIN if known > 1 and (even or place == 0) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    mark = separator(source)
    source.details["separator"] = mark
    # The limit is the process's own, and its default of 128 KB is less than an hour of speech.
    csv.field_size_limit(max(csv.field_size_limit(), 1 << 26))
    if "quoted" not in source.memo:
        source.memo["quoted"] = mark in ",;" or _is_quoted(source, mark)
    if source.memo["quoted"]:
        rows: Iterator[grid.Row] = _quoted(source, mark)
    else:
        rows = ((number, line.split(mark)) for number, line in enumerate(source.lines(), 1))
    if mark == "|":
        rows = (row for row in rows if not _RULE.fullmatch("|".join(row[1])))
    declared = source.head and _DECLARATION.fullmatch(source.head[0])
    return grid.table(source, islice(rows, 1 if declared else 0, None))


def _is_tsv(source: Source) -> bool:
    return source.suffix in (".tsv", ".tab")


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
