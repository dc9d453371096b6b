"""The value that a pair has in a column of its input, such as its speaker or accent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from polywer.values.segments import Pair, Segment

_FIELDS = ("id", "speaker", "recording", "channel", "language", "file")


class MixedLabels(Exception):
    """The segments of one pair have different values."""


def pair_label(pair: Pair, column: str) -> str | None:
    if (label := _cell(pair.columns, column)) is not None:
        return label
    field = column.casefold()
    if field == "id":
        return pair.id
    labels = {segment_label(segment, column) for segment in pair.reference_segments}
    if len(labels) > 1:
        raise MixedLabels
    own = {"file": pair.reference_file, "language": pair.language}
    return next(iter(labels), None) or own.get(field)


def segment_label(segment: Segment, column: str) -> str | None:
    field = column.casefold()
    return _cell(segment.columns, column) or (getattr(segment, field) if field in _FIELDS else None)


def known_columns(pairs: Iterable[Pair]) -> set[str]:
    """The columns in which some pair has a value."""
    names: set[str] = set()
    segments: list[Segment] = []
    for pair in pairs:
        names.update(pair.columns or (), [] if pair.id is None else ["id"])
        segments += pair.reference_segments
    names.update(name for segment in segments for name in segment.columns or ())
    names.update(field for field in _FIELDS if any(map(attrgetter(field), segments)))
    return names


def has_column(names: Iterable[str], column: str) -> bool:
    return any(name.strip().casefold() == column.casefold() for name in names)


def _cell(cells: Mapping[str, Any] | None, column: str) -> str | None:
    if not cells:
        return None
    if column not in cells:
        folded = column.casefold()
        column = next((name for name in cells if name.strip().casefold() == folded), column)
    value = cells.get(column)
    # NaN, which is how a data frame says "none", differs from itself.
    return None if value is None or value != value else str(value).strip() or None
