cimport cython

from polywer.align.myers cimport Band, Goal, Row
from polywer.align.resources cimport Buffer
from polywer.align.strips cimport Strips
from polywer.align.table cimport LEVELS, WeightedTable


@cython.final
cdef class Bands:
    cdef WeightedTable table
    cdef Strips strips
    cdef Buffer chunks
    cdef Buffer[LEVELS] checkpoints

    cdef int solve(self) except -1 nogil
    cdef int solve_one_strip(self) except -1 nogil
    cdef Py_ssize_t upper_bound(self) except -1 nogil
    cdef int trace(self, Row row, Py_ssize_t strips, Goal* goal, int level) except -1 nogil
    cdef int sweep(self, Row* row, Band band) except -1 nogil
