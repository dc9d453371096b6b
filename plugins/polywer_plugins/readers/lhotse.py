"""Lhotse's cuts, in JSON or JSON Lines, as a table with a row for each supervision."""

from collections.abc import Iterator
from typing import Any, TypeGuard

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common import json_values
from polywer_plugins.readers.common.times import time_in

_KEPT = ("id", "text", "recording_id", "duration", "speaker", "language", "gender")


def recognize(source: Source) -> Fit:
    for cut in json_values.opening_objects(source)[:1]:
        is_cut = "supervisions" in cut or str(cut.get("type")).endswith("Cut")
        if is_cut and "id" in cut:
            return Fit.CERTAIN
    return Fit.NO


def read(source: Source) -> Iterator[Segment]:
    by_line = json_values.is_by_line(source)
    seen = set()
    cuts = json_values.by_line(source) if by_line else enumerate(json_values.objects(source), 1)
    for number, cut in cuts:
        for supervision, start in _supervisions(source, number, cut):
            row = {name: supervision[name] for name in _KEPT if name in supervision}
            # A supervision is in every cut that it overlaps.
            if (key := str(row.get("id"))) not in seen or "id" not in row:
                seen.add(key)
                row |= {"start": str(round(start, 6)), "cut": cut.get("id")}
                yield Segment("", columns=row, line=number)


def _supervisions(source: Source, number: int, cut: Any) -> Iterator[tuple[dict[str, Any], float]]:
    """A cut's supervisions, each with its start in the recording and not in the cut."""
    cuts = [cut]
    for each in cuts:
        # A mixed cut has tracks, and padding has no supervisions.
        tracks = each.get("tracks", []) if isinstance(each, dict) else None
        listed = each.get("supervisions", []) if isinstance(each, dict) else None
        if not _are_objects(tracks) or not _are_objects(listed):
            raise source.error('each cut should have a list of "supervisions".', number)
        cuts += [track.get("cut") for track in tracks]
        origin = time_in(source, each.get("start", 0), number)
        for supervision in listed:
            yield supervision, origin + time_in(source, supervision.get("start", 0), number)


def _are_objects(value: Any) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)
