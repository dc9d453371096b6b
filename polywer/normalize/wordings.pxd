from libc.stdint cimport uint64_t


cdef enum:
    ANY = 0x110000  # in place of a letter that is not yet known


cdef inline uint64_t letter_bit(Py_UCS4 letter) noexcept:
    """A letter in a rough set of letters. Sets that share no bit share no letter."""
    return ~<uint64_t>0 if letter == ANY else <uint64_t>1 << (<uint64_t>letter & 63)


cdef class Node:
    cdef str text
    cdef Py_ssize_t length
    cdef Py_UCS4 first
    cdef bint loose
    cdef tuple following


cdef class Choice:
    cdef readonly str step
    cdef readonly object readings
    cdef bint numeric, solid, reference_only
    cdef str default
    cdef object finish
    cdef tuple nodes
    cdef uint64_t firsts
    cdef int prepare(self) except -1
