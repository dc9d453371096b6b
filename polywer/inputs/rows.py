"""Turns a table's rows into segments and pairs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from polywer.components.reader import NotText, Shape
from polywer.sources.clock import seconds
from polywer.sources.columns import names_audio
from polywer.sources.source import Source, without_colours
from polywer.values.segments import Pair, Segment
from polywer.values.text_lists import listed_texts, without_blanks

_LIST = re.compile(r"""\[\s*["'].*["']\s*\]""", re.DOTALL)
# How a script prints a dictionary, {'text': ...}, or an object, Hypothesis(score=..., ...).
_OBJECT = re.compile(
    r"""(?=.*[)}]\Z)(?:\{\s*["']\w+["']\s*:|[A-Za-z][\w.]{3,}+\((?:.*?, )?[a-z_]{3,}+=)""",
    re.DOTALL,
)
_LAST_OF_STRUCTURE = "]})"


class RowReader:
    """Reads rows by one choice of columns.

    metadata: the columns of ids, languages and so on, from `ColumnChoice.metadata`.
    further: the columns of further references.
    missing: how many "references" and "hypotheses" the last reading found to be lacking.
    """

    def __init__(
        self, source: Source, metadata: Mapping[str, str], further: Sequence[str] = ()
    ) -> None:
        self._source, self._further = source, further
        self._id = metadata.get("id")
        self._start, self._end = metadata.get("start"), metadata.get("end")
        self._duration = metadata.get("duration")
        fields = ("id", "language", "dataset", "speaker", "recording")
        self._labels = [(field, metadata[field]) for field in fields if field in metadata]
        self._has_recordings = "recording" in metadata
        self._id_is_audio = bool(self._id and names_audio(self._id))
        self.missing: Counter[str] = Counter()

    @property
    def shape(self) -> Shape:
        if self._id:
            return "utterances"
        if self._has_recordings:
            return "turns"
        return "document" if self._start else "lines"

    def segments(self, rows: Iterable[Segment], column: str, side: str) -> Iterator[Segment]:
        self.missing.clear()
        for row in rows:
            # Without ids, leaving a row out would shift all the later ones.
            text = self._text(row, column, side, may_skip=self.shape == "utterances")
            if text is not None:
                segment = self._segment(row, text)
                if side == "references":
                    segment.other_references = self._other_references(row, column)
                yield segment

    def pairs(self, rows: Iterable[Segment], reference: str, hypothesis: str) -> Iterator[Pair]:
        self.missing.clear()
        file = self._source.name
        for row in rows:
            cells = row.columns or {}
            written: Any = cells.get(reference)
            heard: Any = cells.get(hypothesis)
            more: Sequence[str] = ()
            # Nearly every row has two plain texts, and is spared the calls that check them.
            are_texts = type(written) is str and type(heard) is str
            if (
                not are_texts
                or self._further
                or "\x1b" in written + heard
                or written[-1:] in _LAST_OF_STRUCTURE
                or heard[-1:] in _LAST_OF_STRUCTURE
            ):
                written = self._text(row, reference, "references", may_skip=True)
                heard = self._text(row, hypothesis, "hypotheses", may_skip=True)
                if written is None or heard is None:
                    continue
                more = self._other_references(row, reference)
            one = self._segment(row, written)
            other = one.with_text(heard)
            pair = Pair(written, heard, one.id, one.language, cells, (one,), (other,), file, file)
            pair.dataset = one.dataset
            if more:
                one.other_references, pair.other_references = more, without_blanks(more)
            yield pair

    def _other_references(self, row: Segment, column: str) -> Sequence[str]:
        """The rest of a list in the reference's cell, and the cells of the further columns."""
        cells = row.columns or {}
        texts = [*listed_cell(cells.get(column))[1:]]
        for name in self._further:
            if listed := listed_cell(cells.get(name)):
                texts += listed
            elif cells.get(name) is None:
                texts.append("")
            else:
                texts.append(self._text(row, name, "references", may_skip=True) or "")
        return tuple(texts)

    def _segment(self, row: Segment, text: str) -> Segment:
        segment = Segment(text, columns=row.columns, line=row.line, file=self._source.name)
        for field, column in self._labels:
            setattr(segment, field, label_in(row, column))
        if self._start:
            self._add_times(segment, row.columns or {}, self._start)
        return segment

    def _add_times(self, segment: Segment, cells: Mapping[str, Any], start: str) -> None:
        segment.start = seconds(cells.get(start))
        if self._end:
            segment.end = seconds(cells.get(self._end))
        elif self._duration and segment.start is not None:
            length = seconds(cells.get(self._duration))
            segment.end = None if length is None else segment.start + length
        if self._id_is_audio and segment.id and segment.start:
            # One audio file may hold many utterances.
            segment.recording = segment.recording or segment.id
            segment.id = f"{segment.id}@{segment.start:.3f}"

    def _text(self, row: Segment, column: str, side: str, *, may_skip: bool) -> str | None:
        """A cell's transcript, or None if it is missing and its row is to be left out."""
        cells = row.columns or {}
        value = cells.get(column)
        if listed := listed_cell(value):
            # A hypothesis's list could be its words or its n best, unless it is one printed text.
            is_one_text = isinstance(value, str) and len(listed) == 1
            value = listed[0] if side == "references" or is_one_text else listed
        if isinstance(value, str) and not _OBJECT.match(value):
            return without_colours(value)
        if value is not None:
            what = value.what if isinstance(value, NotText) else f"{value!r:.60}"
            raise self._source.error(
                f"column {column!r} holds {what}, where a transcript should be. Correct the "
                "cell, or choose another column with --ref-column or --hyp-column.",
                row.line,
            )
        policy = self._source.options.missing
        if policy == "error" or (policy == "skip" and not may_skip):
            cause = "is null" if column in cells else "is missing from this row"
            skip = ", or --missing skip to leave them out" if may_skip else ""
            raise self._source.error(
                f"{column!r} {cause}. Give --missing empty to score such rows as empty{skip}.",
                row.line,
            )
        self.missing[side] += 1
        return "" if policy == "empty" else None


def listed_cell(value: object) -> Sequence[str]:
    """The texts of a cell that holds a list, also as JSON or Python writes one into a CSV file."""
    if isinstance(value, str) and _LIST.fullmatch(value):
        import ast
        import json

        for parse in json.loads, ast.literal_eval:
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                return listed_texts(parse(value))
    return listed_texts(value)


def label_in(row: Segment, column: str | None) -> str | None:
    """A row's cell as an id or a name. None if it is blank, or there is no such column."""
    value = row.columns.get(column) if row.columns and column is not None else None
    if type(value) is dict:
        value = value.get("path", value)  # a Hugging Face data set's audio
    return None if value is None else str(value).strip() or None
