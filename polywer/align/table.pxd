from libc.stdint cimport int32_t, int64_t

from polywer.align.resources cimport Buffer
from polywer.align.tokens cimport Pair

cdef enum:
    LEVELS = 9  # of checkpoints; each divides the rows by 16 or more


# Cell (row, column) stands after `row` reference tokens and `column` hypothesis tokens.
cdef struct Box:
    Py_ssize_t top, left, bottom, right


# The columns that matter on the way from one row to the next. Neither end ever moves left.
cdef struct Window:
    int32_t first, last


cdef struct Interval:
    double start, end


# What a hit and a substitution save over a deletion plus an insertion.
cdef struct Gains:
    int64_t hit, substitution


# An alignment, built from its end. With the lengths, the two counts give the other two.
cdef struct Path:
    Py_ssize_t hits, substitutions
    char* steps  # the earliest step so far; NULL if only the counts are wanted


cdef Gains gains_of(costs) except *


cdef class Table:
    cdef Pair pair
    cdef Gains gains
    cdef const Window* windows  # one a reference token, or NULL for all columns
    cdef const Interval* reference_times  # NULL if any two tokens may pair up
    cdef const Interval* hypothesis_times
    cdef Path path
    cdef int64_t work
    cdef Buffer scores
    cdef Buffer[LEVELS] checkpoints

    cdef int solve(self, Box box) except -1 nogil
    cdef bint only_counts(self) noexcept nogil
    cdef void add_steps(self, char step, Py_ssize_t times) noexcept nogil
    cdef Window window(self, Py_ssize_t row, Box box) noexcept nogil
    cdef bint may_pair(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil
    cdef Py_ssize_t advance(self, Box box, Py_ssize_t filled) except -1 nogil
    cdef Py_ssize_t trace(self, Box box, Py_ssize_t filled, int level) except -1 nogil
    cdef Py_ssize_t step_up(
        self, Py_ssize_t row, Py_ssize_t column, Window window,
        const int64_t* above, const int64_t* below,
    ) noexcept nogil
