"""A file together with its reader: one side of a comparison, or a table with both."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from polywer.components.reader import Reader, Shape
from polywer.inputs import formats
from polywer.inputs.rows import Rows
from polywer.sources import limits
from polywer.sources.columns import Columns
from polywer.sources.options import InputOptions
from polywer.sources.source import Source, without_colours
from polywer.values.segments import Segment

_KEPT_IN_MEMORY = 8 * limits.MIB
_ROWS_FOR_NAMES = 100


class Transcript:
    """`role` is "reference", "hypothesis", or None for a file that is read on its own."""

    def __init__(self, path: str, options: InputOptions, role: str | None = None) -> None:
        self.source = Source(path, options)
        self.name = self.source.name
        self.role = role
        self.column: str | None = None
        declared = declared_format(options, role)
        self.source.declared = declared is not None
        self.reader = formats.named(declared) if declared else formats.choose(self.source)
        self._kept: list[Segment] | None = None
        if not self.reader.binary and not self.source.head:
            self._kept = []

    def read_as(self, reader: Reader) -> Transcript:
        """The same file, as if the user had named that format."""
        other = copy.copy(self)
        other.source, other.reader, other._kept = copy.copy(self.source), reader, None
        other.source.declared = True
        return other

    def keep_labels(self) -> None:
        self.source.keeps_labels, self._kept = True, None
        del self.source.details["speaker_labels"]
        self.source.note(
            "what looked like speaker labels was scored, because the other side has those words.",
            topic="labels",
        )

    def for_column(self, column: str) -> Transcript:
        other = copy.copy(self)
        other.column = column
        return other

    @property
    def is_table(self) -> bool:
        return self.reader.shape == "table" and not self.is_empty

    @property
    def has_both_sides(self) -> bool:
        return self.is_table and self.columns.has_both_sides

    @cached_property
    def is_empty(self) -> bool:
        return next(iter(self.as_read()), None) is None

    def refuse_if_empty(self, *, has_partner: bool = True) -> None:
        if self.is_empty:
            remedy = " If nothing was said or recognized, give --missing empty."
            raise self.source.error(f"the file holds no text.{remedy if has_partner else ''}")

    @property
    def shape(self) -> Shape:
        if self.is_empty:
            return "document"
        return self._rows.shape if self.is_table else self.reader.shape

    @cached_property
    def columns(self) -> Columns:
        rows = islice(self.as_read(), _ROWS_FOR_NAMES)
        names = dict.fromkeys(name for row in rows for name in row.columns or ())
        return Columns(self.source, list(names))

    @property
    def text_columns(self) -> list[str]:
        if self.role == "hypothesis":
            return self.columns.hypotheses()
        return [self.columns.reference()] if self.role else self.columns.only_side()

    @property
    def missing(self) -> Counter[str]:
        """How many cells lacked their text, the last time that the segments were read."""
        return self._rows.missing if self.is_table else Counter()

    def segments(self) -> Iterator[Segment]:
        if not self.is_table:
            return iter(self.as_read())
        side = "hypotheses" if self.role == "hypothesis" else "references"
        return self._rows.segments(self.as_read(), self.column or self.text_columns[0], side)

    def as_read(self) -> Iterable[Segment]:
        """The reader's own segments. Those of a large corpus are read anew each time."""
        is_one_pair = self.reader.shape == "document"
        if self._kept is None and (is_one_pair or self.source.size <= _KEPT_IN_MEMORY):
            self._kept = list(self._read())
        return self._read() if self._kept is None else self._kept

    def record(self) -> dict[str, Any]:
        source = self.source
        record = {"path": source.path, "sha256": source.sha256(), "format": self.reader.name}
        return record | {"encoding": None} | source.details

    @property
    def notes(self) -> list[str]:
        return self.source.notes

    @cached_property
    def _rows(self) -> Rows:
        texts = self.text_columns
        others = self.columns.others(texts)
        others.pop("system", None)
        self.source.details["columns"] = {self.role or "text": ", ".join(texts)} | others
        return Rows(self.source, others)

    def _read(self) -> Iterator[Segment]:
        segments = iter(self.reader.read(self.source))
        return segments if self.reader.shape == "table" else self._named(segments)

    def _named(self, segments: Iterator[Segment]) -> Iterator[Segment]:
        for segment in segments:
            segment.file, segment.text = self.name, without_colours(segment.text)
            yield segment


def declared_format(options: InputOptions, role: str | None) -> str | None:
    by_role = {"reference": options.ref_format, "hypothesis": options.hyp_format}
    return by_role.get(role or "") or options.input_format
