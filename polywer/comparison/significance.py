"""Paired permutation tests, corrected together by the step-down max-t method.

If two systems are equally good, it is chance which of them made a unit's errors. So each unit's
difference gets a random sign, many times over, and the real total is set against those totals.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polywer.comparison.draws import signed_sums
from polywer.comparison.intervals import ROUNDING
from polywer.comparison.rates import Floats, Rater

# A resample that ties with the real statistic counts as reaching it, whatever the rounding.
_TIE = 1e-6


@dataclass(frozen=True)
class Flips:
    """What the tests between any two systems of one column need.

    observed: for each system, the sum of its units' scores.
    flipped: the same under random signs, by system and resample.
    variance: of the difference under random signs, for each two systems.
    """

    observed: Floats
    flipped: Floats
    variance: Floats

    def of(self, systems: Sequence[int]) -> Flips:
        at = list(systems)
        return Flips(self.observed[at], self.flipped[at], self.variance[np.ix_(at, at)])

    @staticmethod
    def mean(parts: Sequence[Flips]) -> Flips:
        """For the mean of columns that have the same systems and independent signs."""
        return Flips(
            np.mean([part.observed for part in parts], axis=0),
            np.mean([part.flipped for part in parts], axis=0),
            np.mean([part.variance for part in parts], axis=0) / len(parts),
        )

    def statistic(self, one: int, other: int) -> float:
        return float(self._standardized(self.observed, one, other))

    def by_chance(self, one: int, other: int) -> Floats:
        return self._standardized(self.flipped, one, other)

    def _standardized(self, totals: Floats, one: int, other: int) -> Floats:
        deviation = self.variance[one, other] ** 0.5
        size: Floats = np.abs(totals[one] - totals[other]) / (deviation or np.inf)
        return size


def flip(sums: Floats, rater: Rater, resamples: int, seed: int) -> Flips:
    """Flips the units of sums that are laid out by unit, system and name.

    A unit's score is how far the rate of the systems' mean moves if the unit is one system's. That
    mean is the same whichever system made which errors, so the test is exact for any metric.
    """
    typical = sums.mean(axis=1, keepdims=True)
    whole = typical.sum(axis=0)
    scores = rater.smooth(whole - typical + sums) - rater.smooth(whole)
    scores[np.isnan(scores).any(axis=1)] = 0
    variance = np.zeros((scores.shape[1],) * 2)
    for system, own in enumerate(scores.T):
        gaps = scores - own[:, None]
        gaps[np.abs(gaps) <= ROUNDING] = 0
        variance[system] = np.einsum("us,us->s", gaps, gaps)
    return Flips(scores.sum(axis=0), signed_sums(scores, resamples, seed), variance)


def p_values(family: Sequence[tuple[Flips, int, int]]) -> list[tuple[float, float]]:
    """For each test of two systems, its two-sided p-value: alone, and corrected for the family.

    Each statistic is set against the largest that chance gives among it and all smaller ones, as
    Westfall and Young do. Unlike Holm's correction, this needs no more resamples for more tests.
    """
    statistics = [flips.statistic(one, other) for flips, one, other in family]
    order = np.argsort(statistics, kind="stable")
    alone, corrected = np.ones(len(family)), np.ones(len(family))
    largest = np.zeros(1)
    for index in order:
        flips, one, other = family[index]
        chance = flips.by_chance(one, other)
        largest = np.maximum(largest, chance)
        for p, drawn in ((alone, chance), (corrected, largest)):
            p[index] = (1 + np.count_nonzero(drawn >= statistics[index] - _TIE)) / (1 + len(drawn))
    corrected[order[::-1]] = np.maximum.accumulate(corrected[order[::-1]])
    return list(zip(alone.tolist(), corrected.tolist(), strict=True))
