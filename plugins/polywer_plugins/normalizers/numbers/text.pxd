cimport cython
from libc.stdint cimport uint8_t, uint64_t

cdef extern from "Python.h":
    int PyUnicode_KIND(object text)
    void* PyUnicode_DATA(object text)
    Py_UCS4 PyUnicode_READ(int kind, void* data, Py_ssize_t index)
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 character)

cdef enum:
    # Classes of characters.
    LETTER = 1
    UPPER = 2
    LOWER = 4
    LATIN = 8
    DIGIT = 16
    CURRENCY_SIGN = 32
    KNOWN = 128
    MOST_GROUPS = 16


cdef uint8_t look_up_classes(Py_UCS4 character) noexcept


cdef inline uint8_t classes_of(Py_UCS4 character) noexcept:
    if 97 <= <int>character <= 122:
        return LETTER | LOWER | LATIN
    return KNOWN if character == 32 else look_up_classes(character)


cdef inline Py_UCS4 lowered(Py_UCS4 character) noexcept:
    if character >= 128:
        return Py_UNICODE_TOLOWER(character)
    return <int>character + 32 if 65 <= <int>character <= 90 else <int>character


cdef inline uint64_t character_bit(Py_UCS4 character) noexcept:
    """A character in a rough set, in either case. ASCII letters and marks have bits apart."""
    cdef unsigned int point = lowered(character)
    return <uint64_t>1 << ((point ^ point >> 1 & 32) & 63)


@cython.final
cdef class Text:
    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t length, start, limit
    cdef Py_ssize_t integer_start, integer_end
    cdef Py_ssize_t opening_place
    cdef unsigned int opening
    cdef uint8_t word_classes
    cdef Py_ssize_t[MOST_GROUPS] starts, ends
    cdef void* readers[MOST_GROUPS]
    cdef int digit_count
    cdef bint holds_digit(self) noexcept


cdef inline Py_UCS4 at(Text text, Py_ssize_t index) noexcept:
    """The character at an offset, or NUL outside the part that may be matched."""
    return PyUnicode_READ(text.kind, text.data, index) if 0 <= index < text.limit else 0


cdef inline bint is_digit(Py_UCS4 character) noexcept:
    return 48 <= <int>character <= 57


cdef inline bint is_letter(Text text, Py_ssize_t index) noexcept:
    return classes_of(at(text, index)) & text.word_classes


cdef inline bint inside_word(Text text, Py_ssize_t index) noexcept:
    return (
        index < text.length
        and is_letter(text, index - 1)
        and classes_of(PyUnicode_READ(text.kind, text.data, index)) & text.word_classes
    )


cdef inline Py_ssize_t digits_end(Text text, Py_ssize_t index) noexcept:
    """The end of a run of digits, which is followed no further than any number can be long."""
    cdef Py_ssize_t furthest = index + 64
    while index < furthest and is_digit(at(text, index)):
        index += 1
    return index


cdef inline bint cuts_word(Text text, Py_ssize_t index) noexcept:
    """Whether a match would start in the middle of a word."""
    return index == text.start and inside_word(text, index)
