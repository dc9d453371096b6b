"""Fills in the columns of a comparison: rates, intervals, spreads and tests."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from polywer.comparison.intervals import Estimate, bootstrap
from polywer.comparison.model import (
    FEWEST_UNITS,
    SIGNIFICANCE,
    Cell,
    Column,
    Method,
    PairedTest,
    Spread,
    TestVerdict,
    Units,
)
from polywer.comparison.rates import Floats
from polywer.comparison.runaways import runaways_in
from polywer.comparison.sample import Parts, Sample
from polywer.comparison.significance import SignFlips, flip_signs, run_tests
from polywer.scoring.results import rates_to_rank
from polywer.scoring.scores import Score


class Subgroup(NamedTuple):
    """The `parts` that have one `value` in the column `by`, and each system's score on them."""

    by: str | None
    value: str | None
    parts: Parts
    scores: Sequence[Score]


@dataclass
class ResampledColumn:
    """A column, with its resamples if it has any. `flips` is in the order of `systems`."""

    column: Column
    systems: Sequence[str]
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    flips: SignFlips | None = None

    def __post_init__(self) -> None:
        column = self.column
        sign = -1 if column.higher_is_better else 1
        rates = {name: cell.rate for name, cell in column.cells.items()}
        keys = {name: sign * round(rate, 12) for name, rate in rates.items() if rate is not None}
        for name, key in keys.items():
            column[name].rank = 1 + sum(other < key for other in keys.values())
            if name in self.estimates:
                column[name].interval = self.estimates[name].interval()
        order = sorted(rates, key=lambda name: (column[name].rank or len(rates) + 1, name))
        column.cells = {name: column[name] for name in order}

    @property
    def ranked(self) -> list[str]:
        return [name for name, cell in self.column.cells.items() if cell.rank]


def measure(
    sample: Sample,
    metric: str,
    units: Parts,
    spread: Parts,
    method: Method,
    group: Subgroup | None = None,
) -> ResampledColumn:
    """One metric's column, with its intervals from `units` and its quartiles from `spread`."""
    whole = Subgroup(None, None, sample.parts, [result[metric] for result in sample.results])
    by, value, parts, scores = group or whole
    to_rates, systems = sample.rate_functions[metric], sample.systems
    column = Column.of(sample.results[0], metric)
    column.by, column.group = by, value
    rates = to_rates(spread.sums[metric])
    column.cells = {
        name: Cell(name, rate, score, own_spread, runaways=runaways)
        for name, rate, score, own_spread, runaways in zip(
            systems,
            rates_to_rank(scores),
            scores,
            [_spread(own, spread, column.higher_is_better) for own in rates.T],
            runaways_in(sample, parts, metric),
            strict=True,
        )
    }
    if metric in units.sums:
        column.units = Units(units.kind, len(units))
    # A rate of 0 that only stands in for an undefined one has nothing to resample.
    cells = column.cells.values()
    stand_ins = any(cell.score and cell.score.undefined and cell.rate == 0 for cell in cells)
    if metric not in units.sums or len(units) < FEWEST_UNITS or stand_ins:
        return ResampledColumn(column, systems)
    # Metrics share their draws. Test sets and groups each have their own.
    digest = hashlib.sha256(ascii((method.seed, sample.test_set, by, value)).encode()).digest()
    draws, signs = int.from_bytes(digest[:8]), int.from_bytes(digest[8:16])
    estimates = bootstrap(units.sums[metric], to_rates, method.resamples, draws)
    flips = (
        flip_signs(units.sums[metric], to_rates, method.resamples, signs)
        if len(systems) > 1
        else None
    )
    return ResampledColumn(column, systems, dict(zip(systems, estimates, strict=True)), flips)


def add_tests(columns: Iterable[ResampledColumn], against: str | None) -> None:
    """Tests each system against its column's baseline, correcting all these columns together."""
    family: list[tuple[SignFlips, int, int]] = []
    asked: list[tuple[ResampledColumn, str, str]] = []
    for resampled in columns:
        ranked = resampled.ranked
        if len(ranked) < 2 or (against is not None and against not in ranked):
            continue
        baseline = resampled.column.baseline = ranked[0] if against is None else against
        others = [name for name in ranked if name != baseline]
        # A baseline that was chosen as the best depends on the data, so the correction for multiple
        # tests must count every pair of systems.
        pairs = [(baseline, name) for name in others]
        pairs += combinations(others, 2) if against is None else ()
        if resampled.flips:
            place = {name: at for at, name in enumerate(resampled.systems)}
            family += [(resampled.flips, place[one], place[other]) for one, other in pairs]
            asked += [(resampled, *pair) for pair in pairs]
    for (resampled, one, other), outcome in zip(asked, run_tests(family), strict=True):
        column = resampled.column
        p, corrected, higher, lower = outcome
        if one == column.baseline:
            gap = resampled.estimates[other] - resampled.estimates[one]
            verdict = _verdict(column[other], column[one], corrected)
            worse, better = (lower, higher) if column.higher_is_better else (higher, lower)
            column[other].test = PairedTest(
                gap.value, gap.interval(), p, corrected, verdict, worse, better
            )


def _verdict(cell: Cell, baseline: Cell, p: float) -> TestVerdict:
    if p > SIGNIFICANCE or cell.rank == baseline.rank:
        return "not different"
    return "better" if (cell.rank or 0) < (baseline.rank or 0) else "worse"


def _spread(rates: Floats, parts: Parts, higher_is_better: bool) -> Spread | None:
    defined = rates[~np.isnan(rates)]
    if len(defined) < 2:
        return None
    lower, median, upper = np.quantile(defined, [0.25, 0.5, 0.75]).tolist()
    worst = float(defined.min() if higher_is_better else defined.max())
    name = min(parts.names[at] for at in np.flatnonzero(rates == worst).tolist())
    return Spread(parts.kind, len(defined), median, lower, upper, worst, name)
