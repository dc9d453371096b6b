"""One metric's columns for a batch of rows: the rate, the sums and the signature."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.measuring.batch import OPERATIONS
from polywer.scoring.scores import COUNTS
from polywer.values.sums import UNMEASURED, Columns, Rows, row

if TYPE_CHECKING:
    from polywer.scoring.measure import Measure
    from polywer.scoring.scorer import Scorer


class ScoreColumns(NamedTuple):
    """The names and types are fixed before any row is seen, so that all batches share a schema.

    whole: the sums are the path's counts, which every pair has. Others are floats, so that they
        can be fractions, or NaN in a locale that lacks what the metric needs.
    """

    metric: str
    sums: tuple[str, ...]
    whole: bool

    @classmethod
    def of(cls, metric: str, scorers: Iterable[Scorer]) -> ScoreColumns:
        """The sums are those in the first of the scorers whose locale has what the metric needs."""
        definition = next(iter(scorers)).measures[metric].metric
        names: Iterable[str] = OPERATIONS
        if definition.build:
            empty = (scorer.score([], [])[metric].sums for scorer in scorers)
            names = next((sums for sums in empty if UNMEASURED not in sums), ())
        elif definition.observe:
            names = definition.sums
        # A tally would take a column for each of its keys.
        sums = [name for name in names if ":" not in name]
        counts = COUNTS if OPERATIONS.keys() <= set(sums) else ()
        whole = not (definition.build or definition.observe)
        return cls(metric, tuple(dict.fromkeys([*counts, *sums])), whole)

    def types(self) -> dict[str, type]:
        sums = {f"{self.metric}_{name}": int if self.whole else float for name in self.sums}
        return {self.metric: float, **sums, f"{self.metric}_signature": object}

    def values(self, measure: Measure, columns: Columns, size: int) -> list[Any]:
        """For each of `types`, the values of `size` pairs, or one value for them all."""
        import numpy as np

        if UNMEASURED in columns:
            return [np.nan, *[np.nan] * len(self.sums), measure.recipe.signature]
        sums = {name: np.asarray(columns[name]) for name in self.sums if name in columns}
        if OPERATIONS.keys() <= sums.keys():
            missed = sums["substitutions"] + sums["deletions"]
            sums = {"errors": missed + sums["insertions"], "length": missed + sums["hits"]} | sums
        rates = measure.part.guard(_rates, measure, columns, size)
        return [rates, *(sums.get(name, 0) for name in self.sums), measure.recipe.signature]


def _rates(measure: Measure, columns: Columns, size: int) -> list[float]:
    rate_of = measure.metric.rate_of
    if isinstance(columns, Rows) or not columns:
        return [rate_of(row(columns, index)) for index in range(size)]
    # Short pairs have few distinct sets of counts, so each rate is computed once.
    rate = cache(lambda *sums: rate_of(dict(zip(columns, sums, strict=True))))
    return list(map(rate, *columns.values()))
