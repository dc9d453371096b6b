cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from polywer_plugins.normalizers.numbers.text cimport Text


cdef struct Edge:
    int64_t source  # a node and a character; 0 in an empty slot
    int32_t target
    uint8_t ends_key, in_any_case


@cython.final
cdef class Keys:
    cdef Edge* edges
    cdef int64_t mask
    cdef uint8_t[8192] openings  # a bit for the hash of how each spelling opens
    cdef uint64_t firsts  # the rough set of their first characters
    cdef readonly Py_ssize_t longest
    cdef readonly list spellings
    cdef frozenset exact
    cdef Edge* slot(self, int32_t node, Py_UCS4 character) noexcept
    cdef Py_ssize_t longest_at(self, Text text, Py_ssize_t start, Py_ssize_t below) except -2


cdef inline unsigned int mix_in(unsigned int mixed, unsigned int letter) noexcept:
    return 31 * mixed + letter


cdef inline unsigned int opening_bit(unsigned int mixed) noexcept:
    return mixed * 0x9e3779b1U >> 16


cdef inline bint may_open(Keys keys, unsigned int mixed) noexcept:
    cdef unsigned int bit = opening_bit(mixed)
    return keys.openings[bit >> 3] >> (bit & 7) & 1
