# cython: cdivision=True, auto_pickle=False
"""Chooses among the alternatives that a reference's author wrote, as in `{ a / b / @ }`.

Each cell remembers where its path left the middle row, which halves the problem (Hirschberg
1975). Time is at most twice the table's area, and memory a few rows.
"""

cimport cython
from cpython cimport array
from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from polywer.align.resources cimport Buffer, count_work, reserve
from polywer.align.tokens cimport LISTS, Encoder, Pair, Symbol, frozen

import array

from polywer.errors import InputError


cdef struct Cell:
    int64_t cost
    int origin  # column in the middle row
    int choice  # in the last slot


cdef int64_t EDIT = 1 << 26  # outweighs all the hits, which cost -1 each


def choose_alternatives(slots, hypothesis):
    """Chooses the alternatives of a reference that align best with a hypothesis.

    Args:
        slots: the reference. A slot is a list of alternatives, and an alternative a list of tokens,
            which may be empty.
        hypothesis: a list of str tokens.

    Returns:
        The index of the alternative to take in each slot.

    Raises:
        InputError: if a slot has no alternatives, or there are 2**26 tokens or more.
    """
    cdef Lattice lattice = Lattice()
    tokens, slot_starts, token_starts = [], array.array("q", [0]), array.array("q", [0])
    for slot in slots:
        for alternative in slot:
            tokens.extend(frozen(alternative, LISTS))
            token_starts.append(len(tokens))
        if len(token_starts) - 1 == slot_starts[-1]:
            raise InputError(f"slot {len(slot_starts) - 1} has no alternatives")
        slot_starts.append(len(token_starts) - 1)
    reference, hypothesis = frozen(tokens, LISTS), frozen(hypothesis, LISTS)
    if len(reference) + len(hypothesis) >= EDIT:
        raise InputError(f"alternatives are chosen among fewer than {EDIT:,} tokens at a time")

    cdef Py_ssize_t slot_count = len(slot_starts) - 1
    cdef array.array choices = array.clone(slot_starts, slot_count, True)
    cdef Encoder encoder = Encoder()
    encoder.encode(<PyObject*>reference, <PyObject*>hypothesis, LISTS, False, &lattice.pair)
    lattice.slot_starts = (<array.array>slot_starts).data.as_longlongs
    lattice.token_starts = (<array.array>token_starts).data.as_longlongs
    lattice.choices = choices.data.as_longlongs
    with nogil:
        lattice.choose(0, slot_count, 0, lattice.pair.columns, 0)
    return choices.tolist()


cdef inline void next_row(
    Cell* cells, Symbol token, const Symbol* hypothesis, Py_ssize_t columns
) noexcept nogil:
    """Ties go to pairing, then insertion, then deletion, as in the weighted table."""
    cdef int64_t paired, inserted
    cdef Cell best = cells[0], diagonal = cells[0], above
    cdef Py_ssize_t column
    best.cost += EDIT
    cells[0] = best
    for column in range(columns):
        paired = diagonal.cost + (-1 if hypothesis[column] == token else EDIT)
        inserted = best.cost + EDIT
        above = cells[column + 1]
        best.cost = above.cost + EDIT
        if paired <= best.cost and paired <= inserted:
            best.cost, best.origin = paired, diagonal.origin
        elif inserted <= best.cost:
            best.cost = inserted
        else:
            best.origin = above.origin
        cells[column + 1], diagonal = best, above


@cython.final
cdef class Lattice:
    cdef Pair pair
    cdef const long long* slot_starts  # the index of each slot's first alternative
    cdef const long long* token_starts  # the index of each alternative's first token
    cdef long long* choices
    cdef int64_t work
    cdef Buffer rows

    def __dealloc__(self):
        free(self.rows.data)

    cdef int choose(
        self, Py_ssize_t first, Py_ssize_t end, Py_ssize_t left, Py_ssize_t right, int64_t cost
    ) except -1 nogil:
        """Choose in slots `first` to `end`, which the path enters at `left` with `cost`."""
        if self.slot_starts[end] - self.slot_starts[first] == end - first:
            return 0
        cdef Py_ssize_t slot, column, width = right - left + 1, middle = (first + end) // 2
        cdef Cell* cells = <Cell*>reserve(&self.rows, 4 * width * sizeof(Cell))
        cdef Cell* middle_row = cells + 3 * width
        cells[0].cost = cost
        for column in range(1, width):
            cells[column].cost = cells[column - 1].cost + EDIT
        for slot in range(first, end):
            if slot == middle:
                for column in range(width):
                    cells[column].origin = <int>column
                memcpy(middle_row, cells, width * sizeof(Cell))
            self.cross_slot(slot, cells, left, width)
        if end - first == 1:
            self.choices[first] = cells[width - 1].choice
            return 0
        column = cells[width - 1].origin
        self.choose(middle, end, left + column, right, middle_row[column].cost)
        return self.choose(first, middle, left, left + column, cost)

    cdef int cross_slot(
        self, Py_ssize_t slot, Cell* cells, Py_ssize_t left, Py_ssize_t width
    ) except -1 nogil:
        """Move the row past the slot, using the two rows after it as room to work."""
        cdef Py_ssize_t column, choice, first = self.slot_starts[slot]
        cdef Py_ssize_t alternatives = self.slot_starts[slot + 1] - first
        cdef Cell* before = cells + width
        cdef Cell* trial = before + width
        if alternatives == 1:
            return self.cross_alternative(first, cells, left, width)
        memcpy(before, cells, width * sizeof(Cell))
        for choice in range(alternatives):
            memcpy(trial, before, width * sizeof(Cell))
            self.cross_alternative(first + choice, trial, left, width)
            for column in range(width):
                if choice == 0 or trial[column].cost < cells[column].cost:
                    cells[column] = Cell(trial[column].cost, trial[column].origin, <int>choice)
        return 0

    cdef int cross_alternative(
        self, Py_ssize_t alternative, Cell* cells, Py_ssize_t left, Py_ssize_t width
    ) except -1 nogil:
        cdef Py_ssize_t index
        for index in range(self.token_starts[alternative], self.token_starts[alternative + 1]):
            next_row(cells, self.pair.reference[index], self.pair.hypothesis + left, width - 1)
            count_work(&self.work, 4 * width)
        return 0
