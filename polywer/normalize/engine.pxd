cdef class Normalized:
    cdef readonly str text
    cdef readonly list spans
    cdef list all_spans  # with those that are laid over the text, once they are needed
    cdef bint space_before, space_after
