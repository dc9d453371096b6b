cdef class Normalized:
    cdef readonly str text
    cdef str written  # the text before any rule ran
    cdef list spans, breaks
    cdef bint has_offers  # the spans of `Offers` rules have been added
    cdef bint space_before, space_after
