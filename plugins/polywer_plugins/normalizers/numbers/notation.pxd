from polywer_plugins.normalizers.numbers.keys cimport Keys
from polywer_plugins.normalizers.numbers.text cimport Text

cdef enum:
    # A longer run is read in pieces, which keeps the work in proportion to its length.
    MOST_DIGITS = 40


cdef class Notation:
    cdef str decimal, grouping
    cdef bint spaced
    cdef Keys scale_keys
    cdef object scales
    cdef Py_ssize_t integer_end(self, Text text, Py_ssize_t start) noexcept
    cdef Py_ssize_t read_integer(self, Text text, Py_ssize_t start) noexcept
    cdef str digits_of(self, str written)
    cdef Py_ssize_t number_end(self, Text text, Py_ssize_t start) noexcept
    cdef tuple amount_at(self, Text text, Py_ssize_t start)


cdef Py_ssize_t groups_end(Text text, Py_ssize_t start, Py_UCS4 mark) noexcept
