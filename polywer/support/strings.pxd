"""The characters of a str, without Python in between."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

# A character at each of the widths in which Python stores a str.
ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, void*, Py_ssize_t)
    bint Py_UNICODE_ISSPACE(Py_UCS4)
    str PyUnicode_FromKindAndData(int, const void*, Py_ssize_t)


cdef inline bint is_space(Py_UCS4 character) noexcept:
    return not 32 < <uint64_t>character < 0x85 and Py_UNICODE_ISSPACE(character)


cdef inline int remember(dict memo, key, value) except -1:
    """Adds to a cache. One that is full starts again."""
    if len(memo) >= 20_000:
        memo.clear()
    memo[key] = value
    return 0
