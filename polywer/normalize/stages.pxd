from libc.stdint cimport uint64_t

from polywer.normalize.buffers cimport Piece


cdef class Stage:
    cdef str step
    cdef bint word_local  # it sees no further than a word
    cdef uint64_t wakes  # it has nothing to do in a text that has none of these bits
    cdef list find(self, Piece piece)
