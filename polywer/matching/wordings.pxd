cimport cython
from libc.stdint cimport uint64_t

from polywer.matching.readings cimport Readings


cdef enum:
    ANY = 0x110000  # in place of a letter that is not yet known
    VALUE = 0x110001  # the one letter of a node that stands for a numeral's value


cdef inline uint64_t letter_bit(Py_UCS4 letter) noexcept:
    """A letter in a rough set of letters. Sets that share no bit share no letter."""
    return ~<uint64_t>0 if letter == ANY else <uint64_t>1 << (<uint64_t>letter & 63)


@cython.final
cdef class Rest:
    cdef tuple parts
    cdef Py_ssize_t index
    cdef Rest after
    cdef bint in_numeral
    cdef void* graphs  # borrowed from the span that is being read
    cdef tuple nodes
    cdef tuple first_nodes(self)


@cython.final
cdef class Node:
    cdef str text
    cdef Py_ssize_t length
    cdef Py_UCS4 first
    cdef bint loose, in_numeral
    cdef Rest rest


@cython.final
cdef class Graphs:
    cdef str step
    cdef object finish, wrap_error
    cdef dict texts, graphs, tails
    cdef tuple of(self, Readings readings)
    cdef tuple first_nodes(self, wording, Rest rest, bint in_numeral)
    cdef tuple nodes_from(self, tuple parts, Py_ssize_t index, Rest after, bint in_numeral)


@cython.final
cdef class Span:
    cdef readonly Py_ssize_t start, end
    cdef readonly Readings readings
    cdef Graphs graphs
    cdef bint numeric  # it, or a span in it, was written in digits
    cdef bint solid  # it is numeric and holds no span, so its default is read whole or not at all
    cdef tuple default_nodes
    cdef tuple defaults(self, str text)


cdef inline Span new_span(Py_ssize_t start, Py_ssize_t end, Readings readings, Graphs graphs):
    cdef Span span = Span.__new__(Span)
    span.start, span.end, span.readings, span.graphs = start, end, readings, graphs
    return span
