"""Finds what the rows of two tables are to be paired by, from the values that they share."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from polywer.errors import InputError
from polywer.inputs.by_id import bare_id
from polywer.inputs.folder import Folder, Side
from polywer.inputs.rows import label_in
from polywer.inputs.serial_ids import are_counters, first_number
from polywer.inputs.transcript import Table
from polywer.values.segments import Segment

_ROWS_FOR_A_KEY = 6


class Keys(NamedTuple):
    """A column on each side. None stands for the side's own ids."""

    reference: str | None = None
    hypothesis: str | None = None


_Orders: TypeAlias = "dict[Keys, array[int]]"


def key_of(segment: Segment, column: str | None) -> str | None:
    return segment.id if column is None else label_in(segment, column)


def shared_keys(reference: Side, hypothesis: Side) -> Keys:
    """Columns to pair by, where ids are lacking or may only count the rows.

    Raises `InputError` if two pairs of columns would pair the rows differently.
    """
    sides = reference, hypothesis
    if not any(isinstance(side, Table) for side in sides):
        return Keys()
    if all(side.shape == "utterances" and first_number(side) is None for side in sides):
        return Keys()
    ones, others = map(_candidates, sides)
    if not (ones and others) or ones == others == [None]:
        return Keys()
    for spelling in (str, bare_id):
        orders = _orders(reference, hypothesis, spelling)
        if len(orders) > 1 and all(order == orders.get(Keys()) for order in orders.values()):
            return Keys()  # the other columns bear out the ids
        named = {keys: order for keys, order in orders.items() if not _counts(reference, keys[0])}
        if named:
            return _only_one(reference, hypothesis, named)
    # Only counters are shared. In a timed document, they do not show which segments correspond.
    if orders and all(side.shape != "document" for side in sides):
        return _only_one(reference, hypothesis, orders)
    # No values are shared. Rows that name other clips must not be paired in order.
    shared = (each for each in ones if each and each in others and _is_key(reference, each))
    column = next(shared, None) if reference.shape == hypothesis.shape == "lines" else None
    return Keys(column, column) if column and not _counts(reference, column) else Keys()


def _orders(reference: Side, hypothesis: Side, spelling: Callable[[str], str]) -> _Orders:
    """The order that each pair of columns would give, of those that could pair the rows."""
    ones, others = (_hashes(side, spelling) for side in (reference, hypothesis))
    return {
        Keys(one, other): order
        for one in ones
        for other in others
        if (order := _order(ones[one], others[other])) is not None
        and _may_pair(reference, hypothesis, Keys(one, other), order)
    }


def _only_one(reference: Side, hypothesis: Side, orders: _Orders) -> Keys:
    first, order = next(iter(orders.items()))
    if rival := next((keys for keys in orders if orders[keys] != order), None):
        raise InputError(
            f"{reference.name} and {hypothesis.name} can be paired by {first[0] or 'id'!r} or by "
            f"{rival[0] or 'id'!r}, and the two give different pairs. Choose with --id-column."
        )
    is_key = _is_key(reference, first.reference) or _is_key(hypothesis, first.hypothesis)
    if not is_key and len(order) < _ROWS_FOR_A_KEY:
        raise InputError(
            f"{reference.name} and {hypothesis.name} have the same values in column {first[0]!r}, "
            "in another order. Give --id-column to pair by it, or --pair line to pair in order."
        )
    return first


def _candidates(side: Side) -> list[str | None]:
    own: list[str | None] = [None] if side.shape == "utterances" or isinstance(side, Folder) else []
    if not isinstance(side, Table) or side.shape == "turns":
        return own
    taken = side.columns.metadata(side.text_columns).get("id"), *side.text_columns
    return own + [name for name in side.columns.possible_keys() if name not in taken]


def _may_pair(reference: Side, hypothesis: Side, keys: Keys, order: array[int]) -> bool:
    """Columns that do not look like keys need one name, and all their values in a new order."""
    found = len(order) - order.count(-1)
    if not (_is_key(reference, keys.reference) or _is_key(hypothesis, keys.hypothesis)):
        is_shuffled = any(row != place for place, row in enumerate(order))
        return keys.reference == keys.hypothesis and found == len(order) and is_shuffled
    return found > 0 if keys.reference == keys.hypothesis else 2 * found > len(order)


def _is_key(side: Side, column: str | None) -> bool:
    return column is None or (isinstance(side, Table) and side.columns.looks_like_a_key(column))


def _hashes(side: Side, spelling: Callable[[str], str]) -> dict[str | None, array[int]]:
    """The hashes of each candidate column, so that a million rows take a few megabytes."""
    if isinstance(side, Folder):
        return {None: array("q", (hash(spelling(key)) for key in side.files))}
    found = {column: array("q") for column in _candidates(side)}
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
    return are_counters(key_of(segment, column) for segment in side.segments())
