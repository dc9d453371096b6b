"""Utterances whose hypothesis ran away, as when a decoder loops or invents a passage."""

from __future__ import annotations

from collections.abc import Sequence
from math import isnan

import numpy as np

from polywer.comparison.model import FEWEST_RUNAWAY_ERRORS, Cell, Runaways
from polywer.comparison.sample import Parts, Sample

_NAMED = 10


def runaways_in(sample: Sample, parts: Parts, metric: str) -> list[Runaways | None]:
    """Each system's runaways. They are found in the main metric, so all metrics omit the same."""
    found: list[Runaways | None] = [None] * len(sample.results)
    main = sample.results[0].main
    if not sample.results[0].primary.has_counts or not parts.sums.keys() >= {main, metric}:
        return found
    counts = dict(zip(sample.rate_functions[main].names, parts.sums[main].T, strict=True))
    missed = counts["substitutions"] + counts["deletions"]
    errors = missed + counts["insertions"]
    ran_away = (errors > missed + counts["hits"]) & (errors >= FEWEST_RUNAWAY_ERRORS)
    for system in np.flatnonzero(ran_away.any(axis=1) & ~ran_away.all(axis=1)).tolist():
        rows = np.flatnonzero(ran_away[system]).tolist()
        rows.sort(key=lambda row: (-errors[system, row], parts.names[row]))
        rate = float(
            sample.rate_functions[metric](parts.sums[metric][~ran_away[system], system].sum(0))
        )
        if not isnan(rate):
            found[system] = Runaways(len(rows), rate, [parts.names[row] for row in rows[:_NAMED]])
    return found


def mean_runaways(cells: Sequence[Cell]) -> Runaways | None:
    """One system's runaways in an average, from its cells in the columns that are averaged."""
    if not any(cell.runaways for cell in cells):
        return None
    rates = [cell.runaways.rate_without if cell.runaways else cell.rate or 0 for cell in cells]
    count = sum(cell.runaways.count for cell in cells if cell.runaways)
    return Runaways(count, sum(rates) / len(rates))
