# cython: cdivision=True, auto_pickle=False
"""Alignment with bridges: stretches of the two texts that may be crossed for free.

Time is the area of a band around the diagonal, plus the number of bridges. Memory is one row,
because a cell remembers the last bridge on its path and each bridge the one before it.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from polywer.align.resources cimport Buffer, count_work, reserve
from polywer.align.tokens cimport Encoder, Mode, Pair, frozen, mode_of

from polywer.align.aligner import align
from polywer.errors import InputError

cdef enum:
    NONE = -1
    WORTH_A_BAND = 1000  # cells
    LONGEST = (1 << 20) - 1  # tokens of both sides together; keeps a cost's three fields apart

cdef int64_t ERROR = <int64_t>1 << 42
cdef int64_t HIT = -(1 << 21)
cdef int64_t CROSSING = 1


cdef struct Cell:
    int64_t cost
    Py_ssize_t last_bridge


cdef struct Bridge:
    Py_ssize_t top, bottom, left, right
    Cell start
    Py_ssize_t next_leaving  # the same row
    Py_ssize_t next_arriving  # in the same row, and then in the same cell


# Heads of linked lists of bridges.
cdef struct Row:
    Py_ssize_t leaving, arriving


def choose_bridges(reference, hypothesis, bridges, split=None):
    """Chooses among stretches of two texts that may be matched at no cost.

    The best path has the fewest errors, then the most hits, then the fewest bridges.

    Args:
        reference, hypothesis: a str with `split`, else a list of str tokens.
        bridges: each is (ref_start, ref_end, hyp_start, hyp_end), in tokens. Crossing one earns a
            hit for each of its reference tokens.
        split: how to cut each str into tokens.

    Returns:
        The indices of the bridges on the best path, in its order.

    Raises:
        InputError: if the two sides together have 2**20 tokens or more.
        ValueError: if a bridge does not lie within the texts.
    """
    cdef Mode mode = mode_of(split)
    reference, hypothesis = frozen(reference, mode), frozen(hypothesis, mode)
    cdef Encoder encoder = Encoder()
    cdef Pair pair
    encoder.encode(<PyObject*>reference, <PyObject*>hypothesis, mode, False, &pair)
    if pair.rows + pair.columns > LONGEST:
        raise InputError(f"bridges are chosen among at most {LONGEST:,} tokens at a time")
    cdef BridgeTable table = BridgeTable()
    bridges = tuple(bridges)
    table.band = pair.rows + pair.columns
    if pair.rows * pair.columns > WORTH_A_BAND:
        table.band = min(table.band, widest_band(reference, hypothesis, bridges, split))
    table.load(pair, bridges)
    cdef Py_ssize_t index
    with nogil:
        index = table.last_bridge(pair)
    chosen = []
    while index != NONE:
        chosen.append(index)
        index = (<Bridge*>table.bridges.data)[index].start.last_bridge
    chosen.reverse()
    return chosen


cdef Py_ssize_t widest_band(reference, hypothesis, tuple bridges, split) except -1:
    """A bound on the band: the bridges' shifts, plus the errors of the path without them."""
    cdef Py_ssize_t top, bottom, left, right
    cdef str path = align(reference, hypothesis, split)
    cdef Py_ssize_t band = len(path) - path.count("C")
    for top, bottom, left, right in bridges:
        band += abs(bottom - top - right + left)
    return band


cdef inline Cell better(Cell best, Cell source, int64_t step) noexcept nogil:
    cdef bint wins = source.cost + step < best.cost
    best.cost = source.cost + step if wins else best.cost
    best.last_bridge = source.last_bridge if wins else best.last_bridge
    return best


@cython.final
cdef class BridgeTable:
    cdef Buffer bridges, rows, cells, arrivals
    cdef Py_ssize_t band

    def __dealloc__(self):
        free(self.bridges.data)
        free(self.rows.data)
        free(self.cells.data)
        free(self.arrivals.data)

    cdef int load(self, Pair pair, tuple given) except -1:
        cdef Bridge* bridges = <Bridge*>reserve(&self.bridges, len(given) * sizeof(Bridge))
        cdef Row* rows = <Row*>reserve(&self.rows, (pair.rows + 1) * sizeof(Row))
        cdef Py_ssize_t index
        cdef Bridge* bridge
        for index in range(pair.rows + 1):
            rows[index] = Row(leaving=NONE, arriving=NONE)
        for index in range(len(given)):
            bridge = &bridges[index]
            bridge.top, bridge.bottom, bridge.left, bridge.right = given[index]
            if not (
                0 <= bridge.top <= bridge.bottom <= pair.rows
                and 0 <= bridge.left <= bridge.right <= pair.columns
                and (bridge.top < bridge.bottom or bridge.left < bridge.right)
            ):
                raise ValueError(
                    f"bridge {index}, {given[index]}, is empty or lies outside texts of "
                    f"{pair.rows} and {pair.columns} tokens"
                )
            if max(abs(bridge.top - bridge.left), abs(bridge.bottom - bridge.right)) > self.band:
                continue
            bridge.next_leaving = rows[bridge.top].leaving
            bridge.next_arriving = rows[bridge.bottom].arriving
            rows[bridge.top].leaving = rows[bridge.bottom].arriving = index
        return 0

    cdef Py_ssize_t last_bridge(self, Pair pair) except -2 nogil:
        cdef Bridge* bridges = <Bridge*>self.bridges.data
        cdef const Row* rows = <Row*>self.rows.data
        cdef Cell* cells = <Cell*>reserve(&self.cells, (pair.columns + 1) * sizeof(Cell))
        cdef Py_ssize_t* arrivals = <Py_ssize_t*>reserve(
            &self.arrivals, (pair.columns + 1) * sizeof(Py_ssize_t)
        )
        cdef Py_ssize_t row, column, index, following, first
        cdef int64_t work = 0
        cdef bint equal
        cdef Cell best, diagonal, source
        cdef Bridge* bridge
        for column in range(pair.columns + 1):
            # A virtual row -1, so that row 0 needs no special case.
            cells[column] = Cell(cost=(column - 1) * ERROR, last_bridge=NONE)
            arrivals[column] = NONE

        for row in range(pair.rows + 1):
            index = rows[row].arriving
            while index != NONE:
                bridge = &bridges[index]
                following = bridge.next_arriving
                bridge.next_arriving = arrivals[bridge.right]
                arrivals[bridge.right] = index
                index = following

            # Cells outside the band are stale, but each is a real path's cost, so it is safe.
            first = max(row - self.band, 0)
            diagonal = cells[max(first - 1, 0)]
            for column in range(first, min(row + self.band, pair.columns) + 1):
                best = cells[column]
                best.cost += ERROR
                if row and column:
                    equal = pair.reference[row - 1] == pair.hypothesis[column - 1]
                    best = better(best, diagonal, HIT if equal else ERROR)
                if column:
                    best = better(best, cells[column - 1], ERROR)
                while arrivals[column] != NONE:
                    bridge = &bridges[arrivals[column]]
                    source = cells[bridge.left] if bridge.top == row else bridge.start
                    source.last_bridge = arrivals[column]
                    best = better(best, source, (row - bridge.top) * HIT + CROSSING)
                    arrivals[column] = bridge.next_arriving
                diagonal = cells[column]
                cells[column] = best

            index = rows[row].leaving
            while index != NONE:
                bridges[index].start = cells[bridges[index].left]
                index = bridges[index].next_leaving
            count_work(&work, 2 * pair.columns + 8)
        return cells[pair.columns].last_bridge
