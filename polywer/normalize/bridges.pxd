from libc.stdint cimport int32_t, uint8_t


cdef enum:
    EDGE = 1  # a span starts or ends here
    COVERED = 2  # inside a span
    SOLID = 4  # the start of a number's default, which is read whole or not at all
    IN_SOLID = 8  # the rest of it
    NUMERIC = 16  # part of a span in digits
    OPENS = 32  # a span starts here
    HOLDS_START = 64  # the start of a token in which a span starts


cdef class Side:
    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t tokens
    cdef int32_t* starts
    cdef int32_t* token_at
    cdef uint8_t* marks
    cdef dict spans
    cdef Py_ssize_t limit
    cdef int lay(self, list spans, bint is_reference) except -1
    cdef Py_ssize_t skip_space(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t end_of(self, Py_ssize_t first, Py_ssize_t last) noexcept
    cdef str cut(self, Py_ssize_t first, Py_ssize_t last)


cdef dict find_bridges(
    Side reference, Side hypothesis, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1,
    joins, blame,
)
