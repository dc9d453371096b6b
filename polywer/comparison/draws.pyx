# cython: boundscheck=False, wraparound=False
"""Sums over random draws of the rows of a matrix.

The generator is SplitMix64, so a seed gives the same draws on every machine and with every version
of NumPy. Every column gets the same draws, which is what pairs the systems.
"""

from libc.stdint cimport INT32_MAX, int32_t, uint64_t

import numpy as np

ctypedef fused number:
    int32_t
    double

# See _draw. With few rows to a lane, neighbouring resamples would resemble each other.
cdef enum:
    MOST_LANES = 32
    ROWS_TO_A_LANE = 16


def bootstrap_sums(values, Py_ssize_t resamples, uint64_t seed):
    """For each resample, the sum of n of the n rows, drawn with replacement. n is at least 1."""
    cdef Py_ssize_t n = len(values), lanes = min(1 + n // ROWS_TO_A_LANE, MOST_LANES)
    order = _shuffled(n, &seed)
    rows = values.take(np.concatenate([order, order[:lanes - 1]]), axis=0)
    shape = (resamples + lanes - 1) // lanes, lanes * values.shape[1]
    if np.abs(rows).max() * n <= INT32_MAX and np.array_equal(rows, np.rint(rows)):
        sums = np.zeros(shape, np.int32)
        _draw[int32_t](rows.astype(np.int32), n, seed, sums)
    else:
        sums = np.zeros(shape)
        _draw[double](rows, n, seed, sums)
    return sums.reshape(-1, values.shape[1])[:resamples].astype(float)


def signed_sums(values, Py_ssize_t resamples, uint64_t seed):
    """By column and resample, the sum of all rows, each with a random sign."""
    sums = np.zeros((values.shape[1], resamples))
    _flip(np.ascontiguousarray(values), seed, np.zeros(resamples), sums)
    return sums


cdef inline uint64_t _next(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = state[0]
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint64_t _below(uint64_t n, uint64_t bits) noexcept nogil:
    """An index from the low 32 bits, fair to within n / 2**32."""
    return (bits & 0xFFFFFFFFULL) * n >> 32


cdef _shuffled(Py_ssize_t n, uint64_t* state):
    shuffled = np.arange(n, dtype=np.intp)
    cdef Py_ssize_t[::1] order = shuffled
    cdef Py_ssize_t last, other
    for last in range(n - 1, 0, -1):
        other = _below(last + 1, _next(state))
        order[last], order[other] = order[other], order[last]
    return shuffled


cdef void _draw(
    number[:, ::1] rows, uint64_t n, uint64_t state, number[:, ::1] sums
) noexcept nogil:
    # A row of `sums` holds several resamples, its lanes, and one random index serves them all: each
    # lane takes the row after its neighbour's, and the rows wrap around. Every resample is still n
    # independent, uniform draws, and the rows are shuffled, so lanes are as good as uncorrelated.
    cdef number* total
    cdef const number* one
    cdef const number* other
    cdef uint64_t bits, _
    cdef Py_ssize_t group, cell, cells = sums.shape[1]
    for group in range(sums.shape[0]):
        total = &sums[group, 0]
        one = &rows[_below(n, _next(&state)), 0]
        for cell in range(cells if n & 1 else 0):
            total[cell] = one[cell]
        for _ in range(n >> 1):
            bits = _next(&state)
            one, other = &rows[_below(n, bits), 0], &rows[_below(n, bits >> 32), 0]
            for cell in range(cells):
                total[cell] += one[cell] + other[cell]


cdef void _flip(
    const double[:, ::1] rows, uint64_t state, double[::1] signs, double[:, ::1] sums
) noexcept nogil:
    cdef uint64_t bits = 0
    cdef Py_ssize_t row, column, resample, resamples = signs.shape[0]
    cdef double value
    for row in range(rows.shape[0]):
        for resample in range(resamples):
            bits = bits >> 1 if resample & 63 else _next(&state)
            signs[resample] = 2 * <int>(bits & 1) - 1
        for column in range(rows.shape[1]):
            value = rows[row, column]
            for resample in range(resamples):
                sums[column, resample] += signs[resample] * value
