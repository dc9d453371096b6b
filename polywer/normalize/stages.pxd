from libc.stdint cimport uint64_t

from polywer.normalize.triggers cimport Scanned, Triggers


cdef class Stage:
    cdef readonly str step
    cdef readonly bint word_local
    cdef Triggers triggers
    cdef uint64_t wakes
    cdef list find(self, Scanned text)
