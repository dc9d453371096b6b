"""95% bootstrap intervals: bias-corrected and accelerated (BCa), and widened for few units."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan, sqrt
from statistics import NormalDist

import numpy as np

from polywer.comparison.draws import bootstrap_sums
from polywer.comparison.model import CONFIDENCE, FEWEST_UNITS, Interval
from polywer.comparison.rates import Floats, RateFunction

_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf((1 + CONFIDENCE) / 2)
# Rates this close are equal: they differ by rounding alone.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Estimate:
    """A rate, its value in each resample, and each unit's influence on it."""

    value: float
    resampled: Floats
    influence: Floats

    def __sub__(self, other: Estimate) -> Estimate:
        """The difference between two systems that were resampled together."""
        return Estimate(
            self.value - other.value,
            self.resampled - other.resampled,
            self.influence - other.influence,
        )

    @staticmethod
    def mean(parts: Sequence[Estimate]) -> Estimate:
        """The mean of estimates that were resampled independently."""
        return Estimate(
            sum(part.value for part in parts) / len(parts),
            np.mean([part.resampled for part in parts], axis=0),
            np.concatenate([part.influence for part in parts]) / len(parts),
        )

    def interval(self) -> Interval | None:
        """None where resampling shows nothing: all resamples agree, or many are undefined."""
        rates = np.sort(self.resampled[~np.isnan(self.resampled)])
        if isnan(self.value) or len(rates) < CONFIDENCE * len(self.resampled):
            return None
        squares = self.influence**2
        variance = float(squares.sum())
        if rates[-1] - rates[0] <= ROUNDING or not variance:
            return None
        below = rates.searchsorted([self.value - ROUNDING, self.value + ROUNDING]).mean()
        bias = _NORMAL.inv_cdf((float(below) + 0.5) / (len(rates) + 1))
        acceleration = float((squares * self.influence).sum()) / (6 * variance**1.5)
        critical = _critical_value(len(squares), variance**2 / float((squares**2).sum()))

        def bound(z: float) -> float:
            stretch = max(1 - acceleration * (bias + z), ROUNDING)
            place = _NORMAL.cdf(bias + (bias + z) / stretch) * (len(rates) + 1) - 1
            return float(rates[min(max(round(place), 0), len(rates) - 1)])

        low, high = min(bound(-critical), self.value), max(bound(critical), self.value)
        return Interval(low, high) if high - low > ROUNDING else None


def bootstrap(sums: Floats, to_rates: RateFunction, resamples: int, seed: int) -> list[Estimate]:
    """Each system's estimate, from sums laid out by unit, system and name."""
    totals = np.einsum("usn->sn", sums)
    drawn = bootstrap_sums(sums.reshape(len(sums), -1), resamples, seed)
    resampled = to_rates(drawn.reshape(resamples, *totals.shape))
    values = to_rates(totals)
    influence = np.nan_to_num(to_rates.smooth(totals) - to_rates.smooth(totals - sums))
    influence -= influence.mean(axis=0)
    return list(map(Estimate, values.tolist(), resampled.T, influence.T))


def _critical_value(units: int, effective_units: float) -> float:
    """The quantile that replaces the normal one, since the variance is itself estimated.

    The bootstrap understates the variance by (n - 1) / n. Where a few units make up most of it, it
    is also less certain than n suggests, so their effective number gives the degrees of freedom.
    """
    freedom = max(min(effective_units, units - 1), FEWEST_UNITS - 1)
    return sqrt(units / (units - 1)) * student_quantile(freedom)


def student_quantile(freedom: float) -> float:
    """The upper point of Student's t at CONFIDENCE, by Fisher's series: within 0.002 from 4 on."""
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
