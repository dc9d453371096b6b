"""What the beam found in each strip, and the choice of strips that the main pass samples.

All this only guesses where comparing tokens is worthwhile. A bad guess costs time, not exactness.
"""

from polywer.align.myers cimport BLOCK, STRIP, Band, Row, cost_at

cdef enum:
    BEAM = 64  # diagonals either side of the best, while it follows a match
    LOST = STRIP // 2  # edits in a strip; with more, the beam no longer follows a match
    UNRELATED = STRIP * 5 // 8  # edits; a strip seldom takes fewer against unrelated text


cdef struct Waypoint:
    Py_ssize_t diagonal, cost  # of the beam's cheapest cell, at the top of the strip
    Py_ssize_t edits  # within the strip
    bint sampled


cdef inline void choose_samples(Waypoint* point, Py_ssize_t strips, int step) noexcept nogil:
    """Sample so many strips that a path far from the beam cannot gain much on it.

    Such a path may leave the beam or join it at a long gap, so this is run in both directions.
    """
    cdef Py_ssize_t _, gain = 0
    for _ in range(strips):
        gain += point.edits
        point.sampled |= gain > UNRELATED
        if point.sampled:
            gain -= UNRELATED
        gain = max(gain, 0)
        point += step


cdef inline Band band_to_compare(const Waypoint* point, Band whole) noexcept nogil:
    """The whole band in a sample. Elsewhere the beam's diagonals, and a margin for straying."""
    if point.sampled or point[1].edits > LOST:
        return whole
    cdef Py_ssize_t margin = max(<Py_ssize_t>BEAM, point[0].edits, point[1].edits)
    return Band(
        low=min(point[0].diagonal, point[1].diagonal) - margin,
        high=max(point[0].diagonal, point[1].diagonal) + margin,
    )


cdef inline bint too_cheap(const Waypoint* point, const Row* row) noexcept nogil:
    """Whether the samples have failed to hold costs up, as they do in text that repeats itself."""
    cdef Py_ssize_t column = max(row.index + point.diagonal, row.first * BLOCK)
    return cost_at(row, column) + STRIP < point.cost * 3 // 4
