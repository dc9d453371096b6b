"""A text that is being scanned, and the classes of its characters."""

cimport cython

import unicodedata2

cdef uint8_t known[0x10000]


cdef uint8_t look_up_classes(Py_UCS4 character) noexcept:
    if character >= 0x10000:
        return look_up(character)
    if not known[<int>character]:
        known[<int>character] = look_up(character)
    return known[<int>character]


cdef uint8_t look_up(Py_UCS4 character) noexcept:
    cdef str category = unicodedata2.category(character)
    cdef uint8_t classes = KNOWN
    if category[0] in "LM":
        classes |= LETTER
    if category in ("Lu", "Lt"):
        classes |= UPPER
    elif category == "Ll":
        classes |= LOWER
    elif category == "Sc":
        classes |= CURRENCY_SIGN
    if classes & (UPPER | LOWER) and character < 0x250:
        classes |= LATIN
    return classes | DIGIT if is_digit(character) else classes


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Text:
    """A text, and the state of the match that is being tried in it.

    start, limit: where the match started, and the offset that it may not pass.
    integer_start, integer_end: the last whole number that was read, which every form asks for.
    opening_place, opening: the same for the last word that was looked up in a table.
    word_classes: the characters that words are made of. Where words are not spaced, only letters
        that have cases hold together.
    starts, ends, readers: for each group, its span (or -1), and the function that gives its value.
    """

    def __cinit__(self, str text not None, bint spaced):
        self.text = text
        self.kind = PyUnicode_KIND(text)
        self.data = PyUnicode_DATA(text)
        self.length = self.limit = len(text)
        self.integer_start = self.opening_place = self.digit_count = -1
        self.word_classes = LETTER if spaced else UPPER | LOWER

    cdef bint holds_digit(self) noexcept:
        cdef Py_ssize_t index
        cdef int kind = self.kind, count = 0
        if self.digit_count < 0:
            for index in range(self.length):
                count += is_digit(PyUnicode_READ(kind, self.data, index))
            self.digit_count = count
        return self.digit_count > 0
