"""Named sums, for each pair of a batch and in total."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from polywer.align.columns import total

# Named sums, such as "hits". They add across pairs, batches and machines. One that is absent is 0.
# A name such as "missed:aspirin" is one key of the *tally* "missed".
Sums: TypeAlias = Mapping[str, float]
# The same sums with a number for each pair of a batch.
Columns: TypeAlias = Mapping[str, Sequence[float]]


# The only sum of a metric that raised `MetricUnavailable`. It counts the pairs.
UNMEASURED = "unmeasured"


class Rows(Mapping[str, Sequence[float]]):
    """`Columns` kept pair by pair, for sums that most pairs lack, such as a histogram's bins.

    Attributes:
        rows: each pair's sums.
        always: the sums that are there even when they are 0.
    """

    def __init__(self, rows: Iterable[Sums], always: Iterable[str] = ()) -> None:
        self.rows = list(rows)
        self.zeros: Sums = dict.fromkeys(always, 0)
        self.totals = added([self.zeros, *self.rows])

    def __getitem__(self, name: str) -> Sequence[float]:
        if name not in self.totals:
            raise KeyError(name)
        return [row.get(name, 0) for row in self.rows]

    def __iter__(self) -> Iterator[str]:
        return iter(self.totals)

    def __len__(self) -> int:
        return len(self.totals)


def added(parts: Iterable[Sums]) -> dict[str, float]:
    whole: dict[str, float] = {}
    for part in parts:
        for name, value in part.items():
            whole[name] = whole.get(name, 0) + value
    return whole


def totals(columns: Columns) -> Sums:
    if type(columns) is Rows:
        return columns.totals
    return {name: total(column) for name, column in columns.items()}


def row(columns: Columns, index: int) -> Sums:
    if type(columns) is Rows:
        return {**columns.zeros, **columns.rows[index]}
    return {name: column[index] for name, column in columns.items()}


def tally(sums: Sums, name: str) -> dict[str, float]:
    """Returns those of `sums` that are named NAME:KEY, by key. `name` is the tally's NAME."""
    prefix = f"{name}:"
    return {key[len(prefix) :]: value for key, value in sums.items() if key.startswith(prefix)}
