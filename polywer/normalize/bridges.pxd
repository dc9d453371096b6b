from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef enum:
    EDGE = 1  # a span starts or ends here
    COVERED = 2  # inside a span
    SOLID = 4  # the start of a number's default, which is read whole or not at all
    IN_SOLID = 8  # the rest of it
    NUMERIC = 16  # part of a span in digits
    OPENS = 32  # a span starts here
    HOLDS_START = 64  # the start of a token in which a span starts


cdef struct Span:
    void* choice  # borrowed from the side's spans
    int32_t end
    int32_t next  # the next span that starts at the same place, or -1
    bint numeric


cdef class Side:
    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t tokens
    cdef uint64_t* firsts
    cdef int32_t* openings  # the two letters from each token on, whatever spaces fall there
    cdef int32_t* starts
    cdef int32_t* token_at
    cdef uint8_t* marks
    cdef list spans
    cdef Span* laid
    cdef int32_t* span_at
    cdef int32_t* starters  # the window's tokens in which a span starts
    cdef Py_ssize_t limit
    cdef int lay(self, list spans, bint is_reference) except -1
    cdef int open_window(self, Py_ssize_t first, Py_ssize_t last, blame) except -1
    cdef void forget(self, Py_ssize_t first, Py_ssize_t last) noexcept
    cdef Py_ssize_t first_span(self, Py_ssize_t place) noexcept
    cdef Py_ssize_t skip_space(self, Py_ssize_t at) noexcept
    cdef Py_ssize_t end_of(self, Py_ssize_t first, Py_ssize_t last) noexcept
    cdef str cut(self, Py_ssize_t first, Py_ssize_t last)


cdef dict find_bridges(
    Side reference, Side hypothesis, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1,
    join, blame,
)
