cimport cython
from libc.stdint cimport uint64_t

from polywer.matching.side cimport Side
from polywer.matching.wordings cimport Node, Span


@cython.final
cdef class Walk:
    cdef Side left, right
    cdef Py_ssize_t left_start, right_start, left_limit, right_limit, turns, depth
    cdef uint64_t number
    cdef dict found  # the step of each bridge (i, i, j, j)
    cdef list same  # the bridges whose two texts are the same already

    cdef int begin(self, Py_ssize_t i, Py_ssize_t j) except -1
    cdef int from_tokens(self, Py_ssize_t i, Py_ssize_t j) except -1
    cdef int from_empty_span(self, Span span, bint on_left, Py_ssize_t i, Py_ssize_t j) except -1
    cdef int go(
        self, Node a, Py_ssize_t a_at, Py_ssize_t a_place,
        Node b, Py_ssize_t b_at, Py_ssize_t b_place, int flags, str step,
    ) except -1
    cdef int read_on(
        self, Node a, Py_ssize_t a_at, Py_ssize_t a_place,
        Node b, Py_ssize_t b_at, Py_ssize_t b_place, int flags, str step,
    ) except -1
    cdef int branch(
        self, bint on_left, Py_ssize_t place,
        Node other, Py_ssize_t other_at, Py_ssize_t other_place, int flags, str step,
    ) except -1
    cdef int record(self, Py_ssize_t a_place, Py_ssize_t b_place, int flags, str step) except -1
    cdef int try_join(self, Py_ssize_t i, Py_ssize_t j, join) except -1
    cdef int search(
        self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1, join
    ) except -1
