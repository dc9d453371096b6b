from libc.stdint cimport int32_t, int64_t, uint8_t

from polywer_plugins.normalizers.numbers.text cimport Text


cdef struct Edge:
    int64_t source  # a node and a character; 0 in an empty slot
    int32_t target
    uint8_t ends_key, in_any_case


cdef class Keys:
    cdef Edge* edges
    cdef int64_t mask
    cdef uint8_t[1024] openings  # a bit for the hash of how each spelling opens
    cdef readonly Py_ssize_t longest
    cdef readonly list spellings
    cdef frozenset exact
    cdef Edge* slot(self, int32_t node, Py_UCS4 character) noexcept
    cdef Py_ssize_t longest_at(self, Text text, Py_ssize_t start, Py_ssize_t below) except -2
