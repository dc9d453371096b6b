from cpython.object cimport PyObject
from libc.stdint cimport uint32_t

from polywer.align.resources cimport Buffer

# Two tokens of a pair have the same symbol exactly when they have the same text.
ctypedef uint32_t Symbol

# The values of options.Split, and one for input that is split already.
cdef enum Mode:
    WORDS
    CHARACTERS
    CHARACTERS_NO_SPACE
    LISTS


cdef struct Pair:
    const Symbol* reference
    const Symbol* hypothesis
    Py_ssize_t rows  # reference tokens
    Py_ssize_t columns  # hypothesis tokens
    size_t symbols  # every symbol is below this


cdef Mode mode_of(split) except *
cdef object frozen(text, Mode mode)


cdef class Encoder:
    cdef Buffer symbols, text, edges, slots, words

    cdef int encode(
        self, PyObject* reference, PyObject* hypothesis, Mode mode, Pair* pair
    ) except -1 nogil
    cdef int characters(self, PyObject** sides, bint spaces, Pair* pair) except -1 nogil
    cdef int split_words(self, PyObject** sides, Pair* pair) except -1 nogil
    cdef int join_lists(self, PyObject** sides, Pair* pair) except -1 nogil
    cdef int number_words(self, int width, Pair* pair) except -1 nogil
