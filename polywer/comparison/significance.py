"""Paired permutation tests, corrected together by Westfall and Young's step-down method.

If two systems are equally good, it is chance which of them made a unit's errors. So each unit's
difference gets a random sign, many times over, and the real total is set against those totals.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log
from typing import NamedTuple

import numpy as np

from polywer.comparison.draws import signed_sums
from polywer.comparison.intervals import ROUNDING
from polywer.comparison.rates import Floats, RateFunction
from polywer.comparison.tails import tail_exponents

# A system that loses this share of the units on which two differ is worse nearly everywhere.
NEARLY_ALL = 0.85
# The sign test for that case gets this share of the significance level.
_SIGN_TEST_SHARE = 0.1
# A resample that ties with the real statistic counts as reaching it, whatever the rounding.
_TIE = 1e-6


class Significance(NamedTuple):
    """A test of one system against another: two-sided p-values, and the units that differ.

    higher, lower: in how many units the second system's rate is above, and below, the first's.
    """

    p: float
    p_corrected: float
    higher: int
    lower: int


@dataclass(frozen=True)
class SignFlips:
    """What the tests between any two systems of one column need.

    scores: by system and unit, how far the unit moves the rate.
    totals: by system, the sum of its scores, and then that sum under each draw of random signs.
    """

    scores: Floats
    totals: Floats

    def of(self, systems: Sequence[int]) -> SignFlips:
        return SignFlips(self.scores[list(systems)], self.totals[list(systems)])

    @staticmethod
    def mean(parts: Sequence[SignFlips]) -> SignFlips:
        """The flips for the mean of columns that have the same systems and independent signs."""
        return SignFlips(
            np.concatenate([part.scores for part in parts], axis=1) / len(parts),
            np.mean([part.totals for part in parts], axis=0),
        )

    def gaps(self, one: int, other: int) -> Floats:
        gaps: Floats = self.scores[other] - self.scores[one]
        gaps[np.abs(gaps) <= ROUNDING] = 0
        return gaps


def flip_signs(sums: Floats, to_rates: RateFunction, resamples: int, seed: int) -> SignFlips:
    """SignFlips the units of sums that are laid out by unit, system and name.

    A unit's score is how far the rate of the systems' mean moves if the unit is one system's. That
    mean is the same whichever system made which errors, so the test is exact for any metric.
    """
    typical = sums.mean(axis=1, keepdims=True)
    whole = typical.sum(axis=0)
    scores = to_rates.smooth(whole - typical + sums) - to_rates.smooth(whole)
    scores[np.isnan(scores).any(axis=1)] = 0
    totals = np.column_stack([scores.sum(axis=0), signed_sums(scores, resamples, seed)])
    return SignFlips(scores.T.copy(), totals)


def run_tests(family: Sequence[tuple[SignFlips, int, int]]) -> list[Significance]:
    """Tests each two systems, alone and corrected for the whole family.

    Each statistic is set against the largest that chance gives among it and all smaller ones.
    Unlike Holm's correction, this needs no more resamples for more tests.
    """
    statistics = [
        tail_exponents(flips.gaps(one, other), flips.totals[other, :1] - flips.totals[one, :1])[0]
        for flips, one, other in family
    ]
    order = np.argsort(statistics, kind="stable")
    alone, corrected, by_signs = (np.ones(len(family)) for _ in range(3))
    counts = np.zeros((len(family), 2), dtype=int)
    largest = np.full(1, -np.inf)
    for index in order:
        flips, one, other = family[index]
        gaps, totals = flips.gaps(one, other), flips.totals[other] - flips.totals[one]
        chance = tail_exponents(gaps, totals[1:])
        largest = np.maximum(largest, chance)
        for p, drawn in ((alone, chance), (corrected, largest)):
            p[index] = (1 + np.count_nonzero(drawn >= statistics[index] - _TIE)) / len(totals)
        higher, lower = int(np.count_nonzero(gaps > 0)), int(np.count_nonzero(gaps < 0))
        counts[index] = higher, lower
        # Outliers in both directions can hide a consistent difference from the permutation test,
        # but not from a sign test.
        if totals[0] * (higher - lower) > 0 and is_nearly_all(max(higher, lower), higher + lower):
            by_signs[index] = _sign_test(higher, lower) / _SIGN_TEST_SHARE
    corrected[order[::-1]] = np.maximum.accumulate(corrected[order[::-1]])
    least = 1 / family[0][0].totals.shape[1] if family else 0
    alone = np.minimum(alone, np.maximum(by_signs, least))
    corrected = np.minimum(corrected, np.maximum(by_signs * len(family), least))
    return list(map(Significance, alone.tolist(), corrected.tolist(), *counts.T.tolist()))


def is_nearly_all(some: int, count: int) -> bool:
    return some >= NEARLY_ALL * count > 0


def _sign_test(higher: int, lower: int) -> float:
    """An upper bound on the two-sided p-value, from bounding the tail by a geometric series."""
    few, many = sorted((higher, lower))
    ways = lgamma(few + many + 1) - lgamma(few + 1) - lgamma(many + 1)
    return 2 * exp(ways - (few + many) * log(2)) / (1 - few / (many + 1))
