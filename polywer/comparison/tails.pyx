# cython: boundscheck=False, wraparound=False, cdivision=True
"""How rare a sum of randomly signed numbers is, on a scale that does not depend on their shape.

Dividing by the standard deviation would not do: one huge number sets the deviation, and then no sum
lies much more than one deviation out, however unlikely it is. The exponent of Chernoff's bound,
max over t of (t * total - sum of log cosh(t * gap)), has no such ceiling.
"""

from libc.math cimport M_LN2, exp, fabs, frexp, log1p, sqrt, tanh

import numpy as np

# Gaps within about 10% of each other share a bin, so the cost hardly grows with their number.
cdef enum:
    OCTAVES = 24
    BINS_AN_OCTAVE = 8
    BINS = OCTAVES * BINS_AN_OCTAVE
    MOST_SLOPES = 40

# Each t is this many times the last, which finds the maximum to within 4%.
cdef double SLOPE_RATIO = 1.5
# No resample gets this far, so larger exponents need not be exact.
cdef double FAR = 30


def tail_exponents(const double[:] gaps, const double[:] totals):
    """For each total, about -log of the chance that the gaps, with random signs, add up to more.

    It rises strictly with the size of the total, and the gaps' own signs play no part. So a
    permutation test of it is exact, though the exponent is not.
    """
    cdef double sizes[BINS]
    cdef double counts[BINS]
    cdef Py_ssize_t at, _, used = _binned(gaps, sizes, counts)
    if not used:
        return np.zeros(totals.shape[0])
    exponents = np.full(totals.shape[0], -np.inf)
    cdef double[::1] best = exponents
    cdef double slope, scaled, cumulant, tilted_total, variance = 0
    for at in range(used):
        variance += counts[at] * sizes[at] ** 2
    slope = 0.5 / sqrt(variance)
    for _ in range(MOST_SLOPES):
        cumulant = tilted_total = 0
        for at in range(used):
            scaled = slope * sizes[at]
            cumulant += counts[at] * (scaled + log1p(exp(-2 * scaled)) - M_LN2)
            tilted_total += counts[at] * sizes[at] * tanh(scaled)
        for at in range(totals.shape[0]):
            best[at] = max(best[at], slope * fabs(totals[at]) - cumulant)
        # Once even the smallest gap has saturated, a steeper slope changes nothing.
        if slope * tilted_total - cumulant > FAR or slope * sizes[used - 1] > 4:
            break
        slope *= SLOPE_RATIO
    return exponents


cdef Py_ssize_t _binned(const double[:] gaps, double* sizes, double* counts) noexcept:
    """Fills in each bin's mean size and count, the largest first. Returns how many are in use."""
    cdef Py_ssize_t at, place, used = 0
    cdef double fraction, largest = 0
    cdef int octave
    for at in range(BINS):
        sizes[at] = counts[at] = 0
    for at in range(gaps.shape[0]):
        largest = max(largest, fabs(gaps[at]))
    for at in range(gaps.shape[0]):
        if gaps[at]:
            # A factor that no ratio of small counts equals keeps equal gaps off a bin's edge.
            fraction = frexp(M_LN2 * fabs(gaps[at]) / largest, &octave)
            place = -octave * BINS_AN_OCTAVE + <int>((1 - fraction) * 2 * BINS_AN_OCTAVE)
            place = min(place, BINS - 1)
            sizes[place] += fabs(gaps[at])
            counts[place] += 1
    for at in range(BINS):
        if counts[at]:
            sizes[used], counts[used] = sizes[at] / counts[at], counts[at]
            used += 1
    return used
