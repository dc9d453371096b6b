cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from polywer.align.resources cimport Buffer
from polywer.align.tokens cimport Pair

cdef enum:
    FEWEST_PARTS = 16  # into which a level of checkpoints cuts its rows
    LEVELS = 9  # enough, at that rate, for the longest text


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


cdef inline void add_steps(Path* path, char step, Py_ssize_t times) noexcept nogil:
    if step == b"C":
        path.hits += times
    elif step == b"S":
        path.substitutions += times
    if path.steps != NULL:
        path.steps -= times
        memset(path.steps, step, times)


cdef Gains UNIT_GAINS, SCLITE_GAINS


@cython.final
cdef class WeightedTable:
    cdef Pair pair
    cdef Gains gains
    cdef const Window* windows  # NULL for all columns
    cdef int window_bits  # a window serves 2 ** window_bits rows
    cdef const Interval* reference_times  # NULL if any two tokens may pair up
    cdef const Interval* hypothesis_times
    cdef Path path
    cdef int64_t work
    cdef Buffer scores
    cdef Buffer[LEVELS] checkpoints

    cdef int solve(self, Box box) except -1 nogil
    cdef bint only_counts(self) noexcept nogil
    cdef Window window(self, Py_ssize_t row, Box box) noexcept nogil
    cdef bint may_pair(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil
    cdef Py_ssize_t advance(self, Box box, Py_ssize_t filled) except -1 nogil
    cdef Py_ssize_t trace(self, Box box, Py_ssize_t filled, int level) except -1 nogil
    cdef Py_ssize_t step_up(
        self, Py_ssize_t row, Py_ssize_t column, Window window,
        const int64_t* above, const int64_t* below,
    ) noexcept nogil
