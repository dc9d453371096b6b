cimport cython

from polywer.normalize.bridges cimport Walk
from polywer.normalize.engine cimport Normalized
from polywer.normalize.triggers cimport Triggers
from polywer.normalize.window cimport Window


@cython.final
cdef class Matcher:
    cdef bint by_word
    cdef Triggers triggers
    cdef list joins, alikes, dictations
    cdef dict joined
    cdef object join, digit_words, blame
    cdef list readings(self, Normalized reference, Normalized hypothesis)
    cdef list spaces(self, str reference, str hypothesis)
    cdef int repair(self, Window window, Walk walk) except -1
