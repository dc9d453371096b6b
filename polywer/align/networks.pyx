# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""Aligns two networks of words, with sclite's costs, its single precision and its order of ties.

The table has a cell for each pair of arcs and is kept whole, so its size is limited.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY

from array import array

MOST_CELLS = 1 << 26
cdef float SUBSTITUTION = 4


cdef struct Step:
    float cost
    Py_ssize_t row, column  # the cell that it comes from


@cython.final
cdef class Network:
    cdef Py_ssize_t last
    cdef long long[::1] symbols, firsts, sources
    cdef float[::1] gaps

    def __init__(self, arcs, dict symbols):
        firsts, sources = [0], []
        for index, (_, _, before) in enumerate(arcs):
            if index and not (before and 0 <= min(before) and max(before) < index):
                raise ValueError(f"arc {index} must follow earlier arcs")
            sources.extend(before)
            firsts.append(len(sources))
        if len(firsts) < 3:
            raise ValueError("a network needs an arc for its start and one for its end")
        self.last = len(firsts) - 2
        self.firsts = array("q", firsts)
        self.sources = array("q", sources)
        self.symbols = array("q", [symbols.setdefault(arc[0], len(symbols)) for arc in arcs])
        self.gaps = array("f", [arc[1] for arc in arcs])


@cython.final
cdef class ArcTable:
    cdef Network down, across
    cdef object same
    cdef float[::1] costs

    cdef inline float* cell(self, Py_ssize_t row, Py_ssize_t column) noexcept:
        return &self.costs[row * self.across.last + column]

    cdef Step cheapest(self, Py_ssize_t row, Py_ssize_t column, bint up, bint left) noexcept:
        """Of the cells that lie an arc back on one side or on both, the first of least cost."""
        cdef Step best = Step(INFINITY, 0, 0)
        cdef Py_ssize_t i, j, r, c
        for i in range(self.down.firsts[row + 1] - self.down.firsts[row] if up else 1):
            r = self.down.sources[self.down.firsts[row] + i] if up else row
            for j in range(
                self.across.firsts[column + 1] - self.across.firsts[column] if left else 1
            ):
                c = self.across.sources[self.across.firsts[column] + j] if left else column
                if self.cell(r, c)[0] < best.cost:
                    best = Step(self.cell(r, c)[0], r, c)
        return best

    cdef bint is_hit(self, Py_ssize_t row, Py_ssize_t column) except -1:
        if self.same is not None:
            return self.same(row, column)
        return self.down.symbols[row] == self.across.symbols[column]

    cdef Step step(self, Py_ssize_t row, Py_ssize_t column) except *:
        """Ties go to pairing, then insertion, then deletion."""
        cdef Step best = Step(INFINITY, 0, 0), other
        # Symbol 0 is no word, which pairs with nothing.
        if self.down.symbols[row] and self.across.symbols[column]:
            best = self.cheapest(row, column, True, True)
            if not self.is_hit(row, column):
                best.cost += SUBSTITUTION
        if column:
            other = self.cheapest(row, column, False, True)
            other.cost += self.across.gaps[column]
            if other.cost < best.cost:
                best = other
        if row:
            other = self.cheapest(row, column, True, False)
            other.cost += self.down.gaps[row]
            if other.cost < best.cost:
                best = other
        return best


def align_networks(reference, hypothesis, same=None):
    """The best path, as (operation, reference arc, hypothesis arc). Arc 0 stands for none.

    An arc is (word, cost of leaving it unpaired, indexes of the arcs that it may follow). An empty
    word is no word. The first arc is the start and the last is the end; both are empty.
    `same(reference arc, hypothesis arc)` replaces the comparison of words.
    """
    cdef ArcTable table = ArcTable()
    cdef Py_ssize_t row, column
    cdef Step step
    symbols = {"": 0}
    table.down, table.across = Network(reference, symbols), Network(hypothesis, symbols)
    table.same = same
    if table.down.symbols[0] or table.across.symbols[0]:
        raise ValueError("the first arc must be empty")
    if table.down.last * table.across.last > MOST_CELLS:
        raise ValueError(f"the table would have more than {MOST_CELLS:,} cells")
    table.costs = array("f", [0]) * (table.down.last * table.across.last)
    for row in range(table.down.last):
        PyErr_CheckSignals()
        for column in range(row == 0, table.across.last):
            table.cell(row, column)[0] = table.step(row, column).cost

    path = []
    step = table.cheapest(table.down.last, table.across.last, True, True)
    while step.row or step.column:
        row, column = step.row, step.column
        step = table.step(row, column)
        if step.row != row and step.column != column:
            path.append(("C" if table.is_hit(row, column) else "S", row, column))
        elif step.row != row and table.down.symbols[row]:
            path.append(("D", row, 0))
        elif step.column != column and table.across.symbols[column]:
            path.append(("I", 0, column))
    path.reverse()
    return path
