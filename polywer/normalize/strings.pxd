"""The characters of a str, without Python in between."""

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
