"""Listings and changes as flat rows, for data frames."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from polywer.errors import SettingsError, unknown
from polywer.listing.changes import Change, Changes, SystemChanges
from polywer.listing.model import (
    Dropped,
    Error,
    Faulty,
    Found,
    Hallucination,
    Listing,
    Suspect,
    SystemErrors,
)
from polywer.listing.moves import Moved, Term
from polywer.listing.places import Excerpt
from polywer.listing.tally import Frequent
from polywer.output.export import frame

_OWNER = ("system", "locale", "dataset")
# The fields that hold an `Excerpt`, unless the record is a `Frequent`.
_SIDES = ("reference", "hypothesis", "old", "new")
_OF_A_LISTING: Mapping[str, type[Any]] = {
    "errors": Error,
    "frequent": Frequent,
    "worst": Faulty,
    "dropped": Dropped,
    "hallucinations": Hallucination,
    "findings": Found,
    "suspects": Suspect,
}
_OF_CHANGES: Mapping[str, type[Any]] = {"changes": Change, "terms": Term, "pairs": Moved}


class Flat(NamedTuple):
    """The columns are known even where there are no rows."""

    columns: Sequence[str]
    values: Sequence[Sequence[Any]]

    def rows(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.values]

    def frame(self, library: str) -> Any:
        """A data frame of "pandas" or "polars"."""
        return frame(library, self.rows() or [dict.fromkeys(self.columns)]).head(len(self.values))


def listing_table(listing: Listing, table: str) -> Flat:
    if table == "suspects":
        *columns, _, _ = _columns(Suspect)
        values = [
            [*_values(place), ", ".join(errors), systems]
            for *place, errors, systems in listing.suspects
        ]
        return Flat([*columns, "agreeing", "systems"], values)
    if table == "frequent":
        values = [
            [*_owner(system), kind, *each]
            for system in listing.systems
            for kind, found in system.frequent.items()
            for each in found
        ]
        return Flat([*_OWNER, "kind", *Frequent._fields], values)
    return _by_system(listing.systems, table, _OF_A_LISTING)


def changes_table(changes: Changes, table: str) -> Flat:
    return _by_system(changes.systems, table, _OF_CHANGES)


def _by_system(
    systems: Sequence[SystemErrors | SystemChanges], table: str, records: Mapping[str, type[Any]]
) -> Flat:
    if table not in records:
        raise SettingsError(unknown("table", table, records))
    values = [
        [*_owner(system), *_values(each)] for system in systems for each in getattr(system, table)
    ]
    return Flat([*_OWNER, *_columns(records[table])], values)


def _owner(system: SystemErrors | SystemChanges) -> list[str | None]:
    return [getattr(system, name) for name in _OWNER]


def _columns(record: type[Any]) -> Iterator[str]:
    """A record's column names. An excerpt takes several: reference, reference_line and so on."""
    for name in record._fields:
        yield name
        if name in _SIDES:
            yield from (f"{name}_{part}" for part in Excerpt._fields[1:])


def _values(record: Sequence[Any]) -> Iterator[Any]:
    for value in record:
        yield from value if isinstance(value, Excerpt) else [value]
