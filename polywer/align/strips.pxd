cimport cython
from libc.stdint cimport int32_t

from polywer.align.myers cimport BLOCKS, Band, Bits, Row
from polywer.align.resources cimport Buffer
from polywer.align.table cimport WeightedTable, Window


# For each of a block's cells in one column, which steps into it are cheapest.
cdef struct Moves:
    Bits equal  # set where a hit is
    Bits level, no_rise  # set where a substitution, and an insertion, is not
    Bits deletion


cdef struct Block:
    Py_ssize_t top, rows
    Py_ssize_t first, last  # columns
    Moves* moves  # from column `first` + 1


@cython.final
cdef class Strips:
    cdef WeightedTable table
    cdef Bits* masks
    cdef Buffer mask_room, moves, steps, crossings, windows
    cdef Block[BLOCKS] blocks
    cdef int block_count
    cdef Py_ssize_t most_hits  # that a path in the band can have, to the end of the filled strip

    # The columns, in falling order, where cheapest paths cross the row that the walk has reached.
    cdef int32_t* entries
    cdef int32_t* exits
    cdef Py_ssize_t entry_count

    # The last corner of the island that the walk is in, and whether any path in it has a hit.
    cdef Py_ssize_t bottom, right
    cdef bint has_hit

    cdef int start(self) except -1 nogil
    cdef Py_ssize_t fill(self, const Row* row, Band band, Py_ssize_t right) except -1 nogil
    cdef int walk(self) except -1 nogil
    cdef int walk_block(self, const Block* block) except -1 nogil
    cdef inline int close_island(self, Py_ssize_t top, Py_ssize_t left) except -1 nogil
