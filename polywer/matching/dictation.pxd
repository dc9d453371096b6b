cimport cython

from polywer.matching.window cimport Match, Window


@cython.final
cdef class DigitWords:
    cdef str step
    cdef bint by_word
    cdef dict defaults, digit_of
    cdef object given, finish, words, runs
    cdef int load(self) except -1
    cdef int respell(self, Window window) except -1
    cdef list groups(self, Window window)
    cdef Match spelled(self, Window window, list group, list runs)
