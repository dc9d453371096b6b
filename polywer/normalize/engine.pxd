cdef class Normalized:
    cdef readonly str text
    cdef readonly list spans
    cdef bint space_before, space_after
