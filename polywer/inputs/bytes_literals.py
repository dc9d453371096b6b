"""Texts that a script saved as Python prints bytes, such as b'one two'.

TensorFlow's and HDF5's strings are bytes, and are often written out without being decoded.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from polywer.values.segments import Segment

_ESCAPE = r"""\\[\\'"nrt]|\\x[\da-f]{2}"""
_LITERAL = re.compile(rf"""\s*b(?:'((?:[^'\\]|{_ESCAPE})*+)'|"((?:[^"\\]|{_ESCAPE})*+)")\s*""")
_PREFIX = re.compile(r"\b[bB]'\w")


class BytesLiterals:
    """Decodes the literals of a file. `read` gives its segments, each time that it is called."""

    def __init__(self, read: Callable[[], Iterable[Segment]]) -> None:
        self._read = read

    def segments(self) -> Iterator[Segment]:
        for segment in self._read():
            if row := segment.columns:
                for cell in row.values():
                    if type(cell) is str and ("b'" in cell or 'b"' in cell):
                        segment.columns = {n: self._text(n, each) for n, each in row.items()}
                        break
            if "b'" in segment.text or 'b"' in segment.text:
                segment.text = self._text(None, segment.text)
            yield segment

    def _text(self, column: str | None, cell: Any) -> Any:
        found = _LITERAL.fullmatch(cell) if isinstance(cell, str) else None
        if not found or column not in self._columns:
            return cell
        inner = found[1] or found[2] or ""
        try:
            return inner.encode().decode("unicode_escape").encode("latin-1").decode()
        except UnicodeError:
            return cell

    @cached_property
    def _columns(self) -> set[str | None]:
        """The columns whose literals are no sentences. None stands for the segments' own texts.

        One may be a sentence, as in Maltese: "b'hekk ma jistax jisma'". Other texts then have
        words with that prefix too. All the rows count, so that their order does not matter.
        """
        balance: Counter[str | None] = Counter()
        plain: set[str | None] = set()
        escaped: set[str | None] = set()
        for segment in self._read():
            for column, cell in [(None, segment.text), *(segment.columns or {}).items()]:
                if not isinstance(cell, str) or not cell.strip():
                    continue
                if _LITERAL.fullmatch(cell):
                    balance[column] += 1
                    escaped.update([column] if "\\x" in cell else ())
                else:
                    balance[column] -= _PREFIX.search(cell) is not None
                    plain.add(column)
        return escaped | {column for column in balance if balance[column] > int(column in plain)}
