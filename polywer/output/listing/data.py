"""Listings and changes as columns of data. A table without rows still has its columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from polywer.errors import SettingsError, unknown
from polywer.explanation.original import Snippet
from polywer.listing import model
from polywer.listing.changes import ErrorChange, MovedPair, MovedTerm, SystemChanges
from polywer.listing.model import Frequent, Suspect, SystemErrors
from polywer.output.export import Data

_OWNER = ("system", "locale", "dataset")
# The fields that hold a `Snippet`, unless the record is a `Frequent`.
_SIDES = ("reference", "hypothesis", "old", "new")
_OF_A_LISTING: Mapping[str, type[Any]] = {
    "errors": model.Error,
    "frequent": Frequent,
    "worst": model.PairErrors,
    "dropped": model.Dropped,
    "hallucinations": model.Hallucination,
    "findings": model.MetricFinding,
    "suspects": Suspect,
}
_OF_CHANGES = {"changes": ErrorChange, "terms": MovedTerm, "pairs": MovedPair}


def listing_data(systems: Sequence[SystemErrors], suspects: Sequence[Suspect], table: str) -> Data:
    if table == "suspects":
        *names, _, _ = _names(Suspect)
        rows = [[*_values(place), ", ".join(errors), count] for *place, errors, count in suspects]
        return _data([*names, "agreeing", "systems"], rows)
    if table == "frequent":
        rows = [
            [*_owner(system), kind, *each]
            for system in systems
            for kind, found in system.frequent.items()
            for each in found
        ]
        return _data([*_OWNER, "kind", *Frequent._fields], rows)
    return _by_system(systems, table, _OF_A_LISTING)


def changes_data(systems: Sequence[SystemChanges], table: str) -> Data:
    return _by_system(systems, table, _OF_CHANGES)


def _by_system(
    systems: Sequence[SystemErrors | SystemChanges], table: str, records: Mapping[str, type[Any]]
) -> Data:
    if table not in records:
        raise SettingsError(unknown("table", table, records))
    rows = [[*_owner(each), *_values(row)] for each in systems for row in getattr(each, table)]
    return _data([*_OWNER, *_names(records[table])], rows)


def _data(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Data:
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}


def _owner(system: SystemErrors | SystemChanges) -> list[str | None]:
    return [getattr(system, name) for name in _OWNER]


def _names(record: type[Any]) -> Iterator[str]:
    """A record's column names. A snippet takes several: reference, reference_line and so on."""
    for name in record._fields:
        yield name
        if name in _SIDES:
            yield from (f"{name}_{part}" for part in Snippet._fields[1:])


def _values(record: Sequence[Any]) -> Iterator[Any]:
    for value in record:
        yield from value if isinstance(value, Snippet) else [value]
