from libc.stdint cimport uint64_t


cdef class Normalized:
    cdef readonly str text
    cdef str written  # the text before any rule ran
    cdef uint64_t classes, written_classes  # the bits of the two texts' characters
    cdef list spans, breaks
    cdef bint has_offers  # the spans of `Offers` rules have been added
    cdef readonly object starts, ends
    cdef readonly list changes
