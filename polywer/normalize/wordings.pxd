cdef enum:
    ANY = 0x110000  # in place of a letter that is not yet known


cdef class Node:
    cdef str text
    cdef Py_ssize_t length
    cdef Py_UCS4 first
    cdef tuple following


cdef class Choice:
    cdef readonly str step
    cdef readonly object readings
    cdef bint numeric, solid, reference_only
    cdef str default
    cdef object finish
    cdef tuple exact, loose
    cdef int prepare(self) except -1
