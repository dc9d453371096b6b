cimport cython

from polywer.align.beam cimport Waypoint
from polywer.align.myers cimport Band, Goal, Row
from polywer.align.resources cimport Buffer
from polywer.align.strips cimport Strips
from polywer.align.table cimport LEVELS, WeightedTable


@cython.final
cdef class Bands:
    cdef WeightedTable table
    cdef Strips strips
    cdef Buffer chunks, waypoint_room
    cdef Waypoint* waypoints  # NULL to compare all tokens in the band
    cdef Buffer[LEVELS] checkpoints

    cdef int solve(self) except -1 nogil
    cdef int solve_one_strip(self) except -1 nogil
    cdef Py_ssize_t follow_beam(self) except -1 nogil
    cdef int trace(self, Row row, Py_ssize_t strips, Goal* goal, int level) except -1 nogil
    cdef int advance(self, Row* row, Band band) except -1 nogil
    cdef Row load(self, Row row) noexcept nogil
    cdef int sweep(self, Row* row, Band band, Band compared) except -1 nogil
    cdef inline int sweep_blocks(
        self, Row* row, Band band, Band compared, int blocks
    ) except -1 nogil
