cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcmp

from polywer.align.resources cimport Buffer


cdef extern from "Python.h":
    int PyUnicode_READY(object) except -1  # needed before Python 3.12
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject*) nogil

# Two tokens of a pair have the same symbol exactly when they have the same text.
ctypedef uint32_t Symbol

# A character of a string, at each of the widths that Python stores, or a symbol.
ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t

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
    Py_ssize_t trimmed  # equal tokens cut from the ends of each side, all of them hits


cdef struct Text:
    const char* data
    Py_ssize_t length
    int width  # bytes a character


cdef Mode mode_of(split) except *
cdef object frozen(text, Mode mode)
cdef list all_frozen(texts, Mode mode)


@cython.final
cdef class Encoder:
    cdef Buffer symbols, text, edges, slots, words

    cdef int encode(
        self, PyObject* reference, PyObject* hypothesis, Mode mode, bint trim, Pair* pair
    ) except -1 nogil
    cdef int characters(self, const Text* sides, bint spaces, Pair* pair) except -1 nogil
    cdef int split_words(self, const Text* sides, Pair* pair) except -1 nogil
    cdef int join_lists(self, PyObject** sides, Pair* pair) except -1 nogil
    cdef int number_words(self, int width, Pair* pair) except -1 nogil


cdef inline Py_ssize_t length_of(text) except -1:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    PyUnicode_READY(text)
    return PyUnicode_GET_LENGTH(<PyObject*>text)


cdef inline Py_ssize_t equal_before(
    const Unit* one, const Unit* other, Py_ssize_t most
) noexcept nogil:
    cdef Py_ssize_t run = 0, stride = 8 // sizeof(Unit)
    while run + stride <= most and memcmp(one - run - stride, other - run - stride, 8) == 0:
        run += stride
    while run < most and one[-run - 1] == other[-run - 1]:
        run += 1
    return run


cdef inline Py_ssize_t equal_from(
    const Unit* one, const Unit* other, Py_ssize_t most
) noexcept nogil:
    cdef Py_ssize_t run = 0, stride = 8 // sizeof(Unit)
    while run + stride <= most and memcmp(one + run, other + run, 8) == 0:
        run += stride
    while run < most and one[run] == other[run]:
        run += 1
    return run
