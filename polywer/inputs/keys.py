"""Finds what the rows of two tables are to be paired by, from the values that they share."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from polywer.errors import InputError
from polywer.inputs.folder import Side, is_table
from polywer.inputs.matching import bare_id
from polywer.inputs.recordings import is_timeline
from polywer.inputs.rows import label
from polywer.inputs.transcript import Transcript
from polywer.values.segments import Segment

_SERIAL = re.compile(r"[^\W\d_]*[_ #-]?(\d{1,9})[.):]?")
_ROWS_FOR_A_KEY = 6
_SAME_TIME = 0.05


class Keys(NamedTuple):
    """A column on each side. None stands for the side's own ids."""

    reference: str | None = None
    hypothesis: str | None = None


def key_of(segment: Segment, column: str | None) -> str | None:
    return segment.id if column is None else label((segment.columns or {}).get(column))


def shared_keys(reference: Side, hypothesis: Side) -> Keys | None:
    """Columns to pair by, where ids are lacking or may only count the rows.

    Raises `InputError` if two pairs of columns would pair the rows differently.
    """
    sides = reference, hypothesis
    if not any(map(is_table, sides)):
        return None
    if all(side.shape == "utterances" and _first_number(side) is None for side in sides):
        return None
    columns = [_candidates(side) for side in sides]
    if not all(columns) or columns == [[None], [None]]:
        return None
    for spelling in (str, bare_id):
        ones, others = (
            _hashes(side, own, spelling) for side, own in zip(sides, columns, strict=True)
        )
        orders = {
            Keys(one, other): order
            for one in ones
            for other in others
            if (order := _order(ones[one], others[other])) is not None
            and _may_pair(reference, hypothesis, Keys(one, other), order)
        }
        if (
            len(orders) > 1
            and Keys() in orders
            and all(o == orders[Keys()] for o in orders.values())
        ):
            return None  # the other columns bear out the ids
        telling = {keys: order for keys, order in orders.items() if not _counts(reference, keys[0])}
        if telling:
            break
    # Segment numbers in a timed document do not show which segments correspond.
    orders = telling or ({} if "document" in (side.shape for side in sides) else orders)
    if not orders:
        # Rows that name other clips must not be paired in order.
        shared = (each for each in ones if each in others and each and _is_key(reference, each))
        column = next(shared, None) if reference.shape == hypothesis.shape == "lines" else None
        return Keys(column, column) if column and not _counts(reference, column) else None
    first, order = next(iter(orders.items()))
    if rival := next((keys for keys in orders if orders[keys] != order), None):
        raise InputError(
            f"{reference.name} and {hypothesis.name} can be paired by {first[0] or 'id'!r} or by "
            f"{rival[0] or 'id'!r}, and the two give different pairs. Choose with --id-column."
        )
    is_plain = _is_key(reference, first.reference) or _is_key(hypothesis, first.hypothesis)
    if not is_plain and len(order) < _ROWS_FOR_A_KEY:
        raise InputError(
            f"{reference.name} and {hypothesis.name} have the same values in column {first[0]!r}, "
            "in another order. Give --id-column to pair by it, or --pair line to pair in order."
        )
    return first


def are_segment_numbers(reference: Transcript, hypothesis: Transcript) -> bool:
    """Whether the ids count pieces of a recording, which the two sides have cut differently."""
    sides = reference, hypothesis
    if any(_first_number(side) is None or next(side.segments()).start is None for side in sides):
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
    first = _first_number(side)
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


def _first_number(side: Side) -> int | None:
    found = side.shape == "utterances" and _SERIAL.fullmatch(next(side.segments()).id or "")
    return int(found[1]) if found else None


def _candidates(side: Side) -> list[str | None]:
    own: list[str | None] = [None] if side.shape == "utterances" else []
    if not isinstance(side, Transcript):
        return [None]
    if not side.is_table or side.shape == "turns":
        return own
    taken = side.columns.others(side.text_columns).get("id"), *side.text_columns
    return own + [name for name in side.columns.possible_keys() if name not in taken]


def _may_pair(reference: Side, hypothesis: Side, keys: Keys, order: array[int]) -> bool:
    found = len(order) - order.count(-1)
    if not (_is_key(reference, keys.reference) or _is_key(hypothesis, keys.hypothesis)):
        is_shuffled = any(row != place for place, row in enumerate(order))
        return keys.reference == keys.hypothesis and found == len(order) and is_shuffled
    return found > 0 if keys.reference == keys.hypothesis else 2 * found > len(order)


def _is_key(side: Side, column: str | None) -> bool:
    return column is None or (is_table(side) and side.columns.looks_like_a_key(column))


def _hashes(
    side: Side, columns: Sequence[str | None], spelling: Callable[[str], str]
) -> dict[str | None, array[int]]:
    """Hashes, so that a million rows take a few megabytes."""
    if not isinstance(side, Transcript):
        return {None: array("q", (hash(spelling(key)) for key in side.files))}
    found = {column: array("q") for column in columns}
    for segment in side.segments():
        for column, hashes in found.items():
            hashes.append(hash(spelling(key_of(segment, column) or "")))
    return found


def _order(ones: array[int], others: array[int]) -> array[int] | None:
    """Each hypothesis's row in the reference, or -1. None if a side repeats a value."""
    if len(set(ones)) < len(ones):
        return None
    if ones == others:
        return array("q", range(len(ones)))
    rows = {key: row for row, key in enumerate(ones)}
    is_unique = len(set(others)) == len(others)
    return array("q", (rows.get(key, -1) for key in others)) if is_unique else None


def _counts(side: Side, column: str | None) -> bool:
    """Whether a column holds the numbers from 0 or 1 up, in any order."""
    rows = highest = 0
    for rows, segment in enumerate(side.segments(), 1):  # noqa: B007
        found = _SERIAL.fullmatch(key_of(segment, column) or "")
        if not found:
            return False
        highest = max(highest, int(found[1]))
    return highest <= rows


def _coincide(one: Segment, other: Segment) -> bool:
    times = ((one.start, other.start), (one.end, other.end))
    return all(a is None or b is None or abs(a - b) <= _SAME_TIME for a, b in times)


def _restart(segments: Iterable[Segment]) -> bool:
    """Whether the count starts again, as it does for each of several recordings."""
    rest = iter(segments)
    first = next(rest)
    return any(each.id == first.id and each.columns != first.columns for each in rest)
