"""Turn a table's rows into segments and pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from polywer.components.reader import NotText, Shape
from polywer.sources.clock import seconds
from polywer.sources.columns import names_audio
from polywer.sources.source import Source, without_colours
from polywer.values.segments import Pair, Segment


class Rows:
    """Reads rows by one choice of columns. `others` is from `Columns.others`."""

    def __init__(self, source: Source, others: Mapping[str, str]) -> None:
        self._source = source
        self._id = others.get("id")
        self._language = others.get("language")
        self._speaker = others.get("speaker")
        self._recording = others.get("recording")
        self._start = others.get("start")
        self._end = others.get("end")
        self._duration = others.get("duration")
        self._id_is_audio = bool(self._id and names_audio(self._id))
        self.missing: Counter[str] = Counter()

    @property
    def shape(self) -> Shape:
        if self._id:
            return "utterances"
        if self._recording:
            return "turns"
        return "document" if self._start else "lines"

    def segments(self, rows: Iterable[Segment], column: str, side: str) -> Iterator[Segment]:
        self.missing.clear()
        for row in rows:
            # Without ids, leaving a row out would shift all the later ones.
            text = self._text(row, column, side, may_skip=self.shape == "utterances")
            if text is not None:
                yield self._segment(row, text)

    def pairs(self, rows: Iterable[Segment], reference: str, hypothesis: str) -> Iterator[Pair]:
        self.missing.clear()
        file = self._source.name
        for row in rows:
            cells = row.columns or {}
            written, heard = cells.get(reference), cells.get(hypothesis)
            if type(written) is not str or type(heard) is not str or "\x1b" in written + heard:
                written = self._text(row, reference, "references", may_skip=True)
                heard = self._text(row, hypothesis, "hypotheses", may_skip=True)
                if written is None or heard is None:
                    continue
            one = self._segment(row, written)
            other = Segment(
                heard, one.id, one.start, one.end, one.speaker, one.language, one.columns, one.line
            )
            other.recording, other.file = one.recording, file
            yield Pair(
                written, heard, one.id, one.language, one.columns, (one,), (other,), file, file
            )

    def _segment(self, row: Segment, text: str) -> Segment:
        cells = row.columns or {}
        segment = Segment(text, None, None, None, None, None, cells, row.line)
        segment.file = self._source.name
        if self._language:
            segment.language = label(cells.get(self._language))
        if self._speaker:
            segment.speaker = label(cells.get(self._speaker))
        if self._recording:
            segment.recording = label(cells.get(self._recording))
        if self._start:
            self._add_times(segment, cells, self._start)
        if self._id:
            segment.id = label(cells.get(self._id))
            if self._id_is_audio and segment.id and segment.start:
                # One audio file may hold many utterances.
                segment.recording = segment.recording or segment.id
                segment.id = f"{segment.id}@{segment.start:.3f}"
        return segment

    def _add_times(self, segment: Segment, cells: Mapping[str, Any], start: str) -> None:
        segment.start = seconds(cells.get(start))
        if self._end:
            segment.end = seconds(cells.get(self._end))
        elif self._duration and segment.start is not None:
            length = seconds(cells.get(self._duration))
            segment.end = None if length is None else segment.start + length

    def _text(self, row: Segment, column: str, side: str, *, may_skip: bool) -> str | None:
        cells = row.columns or {}
        value = cells.get(column)
        if isinstance(value, str):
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


def label(value: object) -> str | None:
    """A cell as an id or a name."""
    return None if value is None else str(value).strip() or None
