from libc.stdint cimport uint64_t


cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, void*, Py_ssize_t)
    bint Py_UNICODE_ISSPACE(Py_UCS4)
    str PyUnicode_FromKindAndData(int, const void*, Py_ssize_t)
    Py_UCS4* PyUnicode_AsUCS4(object, Py_UCS4*, Py_ssize_t, bint) except NULL


cdef inline bint is_space(Py_UCS4 character) noexcept:
    return not 32 < <uint64_t>character < 0x85 and Py_UNICODE_ISSPACE(character)


cdef inline uint64_t mix(uint64_t hashed, Py_UCS4 character) noexcept:
    """One step of FNV-1a."""
    return (hashed ^ <uint64_t>character) * 0x100000001b3ULL


cdef class Triggers:
    cdef unsigned char[::1] pages
    cdef uint64_t* masks
    cdef list classes
    cdef uint64_t letter
    cdef uint64_t add(self, members) except 0
    cdef int learn(self, texts) except -1
    cdef uint64_t scan(self, str text) except? 0


cdef class Stage:
    cdef readonly str step
    cdef readonly bint word_local
    cdef Triggers triggers
    cdef uint64_t bit
    cdef bint always
    cdef list find(self, str text)
