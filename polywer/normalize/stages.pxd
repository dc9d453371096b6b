from libc.stdint cimport uint64_t

from polywer.normalize.triggers cimport Scanned, Triggers


cdef class Stage:
    cdef readonly str step
    cdef readonly bint word_local
    cdef Triggers triggers
    cdef uint64_t wakes
    cdef list find(self, Scanned text)


cdef inline int remember(dict memo, key, value) except -1:
    """A memo that is full starts again."""
    if len(memo) >= 20_000:
        memo.clear()
    memo[key] = value
    return 0
