cimport cython
from libc.stdint cimport int32_t, uint16_t, uint64_t

from polywer.matching.wordings cimport Span
from polywer.support.strings cimport PyUnicode_READ


cdef enum:
    # What is known about a place in the text.
    TOKEN = 1 << 0  # a token starts here
    OPENS = 1 << 1  # a span starts here
    EDGE = 1 << 2  # a span starts or ends here
    COVERED = 1 << 3  # after the start of a span, and before its end
    NUMERIC = 1 << 4  # part of a span in digits
    SOLID = 1 << 5  # the start of a default that is read whole or not at all
    IN_SOLID = 1 << 6  # the rest of it
    VALUED = 1 << 7  # part of a default that has a value
    IN_VALUED = 1 << 8  # the same, after its start
    # What is known about the token that starts at a place.
    NEAR_ERROR = 1 << 9
    HOLDS_START = 1 << 10  # a span that is near an error starts in it
    HOLDS_VALUE = 1 << 11
    HOLDS_DIGITS = 1 << 12  # a span with `digits` that is near an error starts in it
    AFTER_EMPTY = 1 << 13  # an empty span stands before it


cdef struct PlacedSpan:
    void* span  # borrowed from the side's spans
    int32_t start, end
    int32_t next  # the next span that starts at the same place, or -1
    bint enclosed  # it lies in a default that has a value
    bint awake  # it is near an error, so its other wordings are tried


@cython.final
cdef class Side:
    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t tokens
    cdef int32_t* starts  # of each token, and then the end of the text
    cdef uint16_t* marks  # by place
    cdef int32_t* span_at  # by place, where OPENS is marked
    cdef list spans, breaks
    cdef PlacedSpan* placed
    cdef Py_ssize_t placed_count
    cdef dict empty_spans  # by the token that follows
    cdef uint64_t classes  # the bits of the rules' classes that its characters have
    cdef int all_marks  # of the whole text
    # Set for the open window.
    cdef uint64_t* firsts  # the letters that a reading from each token can start with
    cdef int window_marks
    cdef Py_ssize_t window_end

    cdef int place_span(self, Span span, bint is_reference) except -1
    cdef void mark_near_error(self, Py_ssize_t first, Py_ssize_t last) noexcept
    cdef void wake_spans(self) noexcept
    cdef int open_window(self, Py_ssize_t first, Py_ssize_t last) except -1
    cdef Py_ssize_t token_from(self, Py_ssize_t place) noexcept
    cdef Py_ssize_t next_break(self, Py_ssize_t place) except -1
    cdef list outermost(self, Py_ssize_t first, Py_ssize_t last, bint with_digits)
    cdef str cut(self, Py_ssize_t first, Py_ssize_t last)


cdef inline Py_UCS4 letter(Side side, Py_ssize_t place) noexcept:
    """At the end of the text it is the NUL that ends every str."""
    return PyUnicode_READ(side.kind, side.data, place)


cdef inline Py_ssize_t skip_space(Side side, Py_ssize_t place) noexcept:
    return place + (letter(side, place) == 32)


cdef inline int token_marks(Side side, Py_ssize_t token) noexcept:
    return side.marks[side.starts[token]]


cdef inline Py_ssize_t first_span(Side side, Py_ssize_t place) noexcept:
    return side.span_at[place] if side.marks[place] & OPENS else -1


cdef inline Py_ssize_t end_of(Side side, Py_ssize_t first, Py_ssize_t last) noexcept:
    """Where the tokens from `first` up to `last` end, before any space."""
    cdef Py_ssize_t end = side.starts[last]
    return end - (last > first and letter(side, end - 1) == 32)


cdef Side side_of(str text, list spans, list breaks, bint by_word, bint is_reference)
