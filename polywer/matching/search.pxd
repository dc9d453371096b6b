cimport cython
from libc.stdint cimport uint64_t

from polywer.matching.bridges cimport Walk
from polywer.matching.side cimport Side
from polywer.matching.window cimport Window


@cython.final
cdef class Matcher:
    cdef bint by_word
    cdef uint64_t* masks  # by code point, the classes that hold it; the chain's engine owns them
    cdef list joins, alikes, dictations
    cdef dict joined
    cdef object join, wrap_error
    cdef list matches(self, Side reference, Side hypothesis, bint by_word)
    cdef int repair(self, Window window, Walk walk) except -1
