from libc.stdint cimport uint64_t

from polywer_plugins.normalizers.numbers.text cimport Text, at, character_bit


cdef class Node:
    cdef Node next
    cdef uint64_t firsts, after_digits
    cdef bint needs_digit
    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2


cdef inline Py_ssize_t follow(Node node, Text text, Py_ssize_t place) except -2:
    """`match`, without the call where the next character rules it out."""
    return node.match(text, place) if node.firsts & character_bit(at(text, place)) else -1
