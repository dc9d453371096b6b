"""Tells ids that only count lines, rows or segments from ids that name them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from polywer.inputs.folder import Side
from polywer.inputs.recordings import is_timeline
from polywer.inputs.transcript import Table
from polywer.values.segments import Segment

# Such as "7", "7." or "row_7".
_SERIAL = re.compile(r"[^\W\d_]*[_ #-]?(\d{1,9})[.):]?")
_SAME_TIME = 0.05


def are_segment_numbers(reference: Table, hypothesis: Table) -> bool:
    """Whether the ids count pieces of a recording, which the two sides have cut differently."""
    sides = reference, hypothesis
    if any(first_number(side) is None or next(side.segments()).start is None for side in sides):
        return False
    in_step = zip_longest(reference.segments(), hypothesis.segments())
    if all(
        one and other and one.id == other.id and _coincide(one, other) for one, other in in_step
    ):
        return _restart(reference.segments())
    ones = {segment.id: segment for segment in reference.segments()}
    shared = ((ones[other.id], other) for other in hypothesis.segments() if other.id in ones)
    return not all(_coincide(*pair) for pair in shared) and all(
        is_timeline(side.without_ids().segments()) for side in sides
    )


def are_line_numbers(side: Side) -> bool:
    """Whether the ids only count the lines, and so say no more than the lines' order does."""
    first = first_number(side)
    if first is None or (opening := next(side.segments())).start is not None:
        return False
    if first > 1 and (opening.id or "")[-1].isdigit():
        return False
    numbered = enumerate(side.segments(), first)
    return all(
        (found := _SERIAL.fullmatch(segment.id or ""))
        and int(found[1]) == number
        and found.start(1) <= 1
        for number, segment in numbered
    )


def are_row_numbers(segments: Sequence[Segment]) -> bool:
    """Whether a table's ids are what a program writes when it counts the rows."""
    ids = [segment.id for segment in segments]
    return any(ids == [str(first + row) for row in range(len(ids))] for first in (0, 1))


def first_number(side: Side) -> int | None:
    """The number in the first id, if that id may be a serial one."""
    found = side.shape == "utterances" and _SERIAL.fullmatch(next(side.segments()).id or "")
    return int(found[1]) if found else None


def are_counters(keys: Iterable[str | None]) -> bool:
    """Whether they are the numbers from 0 or 1 up, in any order."""
    count = highest = 0
    for key in keys:
        if not (found := _SERIAL.fullmatch(key or "")):
            return False
        count, highest = count + 1, max(highest, int(found[1]))
    return highest <= count


def _coincide(one: Segment, other: Segment) -> bool:
    times = ((one.start, other.start), (one.end, other.end))
    return all(a is None or b is None or abs(a - b) <= _SAME_TIME for a, b in times)


def _restart(segments: Iterable[Segment]) -> bool:
    """Whether the count starts again, as it does for each of several recordings."""
    rest = iter(segments)
    first = next(rest)
    return any(each.id == first.id and each.columns != first.columns for each in rest)
