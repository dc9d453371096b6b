# cython: cdivision=True, auto_pickle=False
"""Turns a pair of texts into two arrays of symbols, reading the strings without the GIL."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from polywer.align.resources cimport reserve

from polywer.errors import InputError


# These only read objects that cannot change, so they need no GIL while a reference is held.
cdef extern from "Python.h" nogil:
    void* PyUnicode_DATA(PyObject*)
    int PyUnicode_KIND(PyObject*)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject*)
    Py_ssize_t PyTuple_GET_SIZE(PyObject*)
    PyObject* PyTuple_GET_ITEM(PyObject*, Py_ssize_t)
    bint Py_UNICODE_ISSPACE(Py_UCS4)

cdef extern from "Python.h":
    Py_ssize_t PyUnicode_GetLength(object) except -1

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t

ctypedef fused WideUnit:
    uint16_t
    uint32_t

cdef enum:
    LONGEST = 1 << 29  # characters or tokens a side; keeps offsets and packed scores in range
    PAST_SPACES = 0x3001  # no white space from here up
    HEAD = 8  # bytes of a word that are compared as one integer


cdef struct Word:
    uint64_t head
    size_t start  # in bytes, as is the size
    size_t size


cdef uint8_t[PAST_SPACES + 1] IS_SPACE
cdef uint64_t[HEAD + 1] FIRST_BYTES  # masks, right in either byte order
cdef uint64_t MIXER = 0x9E3779B97F4A7C15ULL


cdef void fill_tables() noexcept:
    cdef int index
    for index in range(PAST_SPACES):
        IS_SPACE[index] = Py_UNICODE_ISSPACE(index)
    for index in range(HEAD + 1):
        memset(&FIRST_BYTES[index], 0xFF, index)


fill_tables()


cdef Mode mode_of(split) except *:
    if split is None:
        return LISTS
    cdef int value = split
    if not WORDS <= value <= CHARACTERS_NO_SPACE:
        raise ValueError(f"{split!r} is not a Split")
    return <Mode>value


cdef object frozen(text, Mode mode):
    """One side of a pair, checked, in a form that no other thread can change."""
    cdef Py_ssize_t length = 0
    if mode != LISTS:
        length = length_of(text)
    elif isinstance(text, str):
        raise TypeError("expected a list of tokens, not a str: give a Split to align strings")
    else:
        text = tuple(text)
        for token in <tuple>text:
            length += length_of(token) + 1
    if length > LONGEST:
        raise InputError(
            f"a text of {length:,} characters is over the limit of {LONGEST:,}: score it in parts"
        )
    return text


cdef inline Py_ssize_t length_of(text) except -1:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return PyUnicode_GetLength(text)


cdef inline bint is_space(Unit unit) noexcept nogil:
    return IS_SPACE[min(<uint32_t>unit, <uint32_t>PAST_SPACES)]


cdef inline void widen(const Unit* source, Py_ssize_t length, WideUnit* target) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(length):
        target[index] = <WideUnit>source[index]


cdef inline Py_ssize_t copy_text(PyObject* text, void* target, int width) noexcept nogil:
    """Copy with `width` bytes a character, which is at least the text's own. Gives the length."""
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(text)
    cdef int own_width = PyUnicode_KIND(text)
    cdef void* source = PyUnicode_DATA(text)
    if own_width == width:
        memcpy(target, source, length * width)
    elif own_width == 2:
        widen(<uint16_t*>source, length, <uint32_t*>target)
    elif width == 2:
        widen(<uint8_t*>source, length, <uint16_t*>target)
    else:
        widen(<uint8_t*>source, length, <uint32_t*>target)
    return length


cdef inline Py_ssize_t drop_spaces(Symbol* text, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t index, kept = 0
    cdef Symbol character
    for index in range(length):
        character = text[index]
        text[kept] = character
        kept += 1 - is_space(character)
    return kept


cdef inline Py_ssize_t find_words(
    const Unit* text, Py_ssize_t length, Py_ssize_t offset, uint32_t* edges
) noexcept nogil:
    """Write each word's start and end, plus `offset`, and give the number of words."""
    cdef Py_ssize_t index, found = 0
    cdef int space, after_space = 1
    # No branch on the text: a mispredicted word end costs more than the word's letters do.
    for index in range(length):
        space = is_space(text[index])
        edges[found] = <uint32_t>(offset + index)
        found += space ^ after_space
        after_space = space
    edges[found] = <uint32_t>(offset + length)
    return (found + 1) >> 1


cdef inline uint64_t head_of(const char* text, size_t size) noexcept nogil:
    cdef uint64_t head
    memcpy(&head, text, HEAD)
    return head & FIRST_BYTES[min(size, <size_t>HEAD)]


cdef inline uint64_t hash_of(const char* text, Word word) noexcept nogil:
    cdef uint64_t mixed = (word.head + word.size) * MIXER
    cdef size_t done = HEAD
    while done < word.size:
        mixed = (mixed ^ (mixed >> 32) ^ head_of(text + word.start + done, word.size - done)) * MIXER
        done += HEAD
    return mixed


cdef inline bint same_text(const char* text, Word one, Word other) noexcept nogil:
    return one.head == other.head and one.size == other.size and (
        one.size <= HEAD or memcmp(text + one.start, text + other.start, one.size) == 0
    )


@cython.final
cdef class Encoder:
    """Owns the symbols of the pair that it encoded last."""

    def __dealloc__(self):
        free(self.symbols.data)
        free(self.text.data)
        free(self.edges.data)
        free(self.slots.data)
        free(self.words.data)

    cdef int encode(
        self, PyObject* reference, PyObject* hypothesis, Mode mode, Pair* pair
    ) except -1 nogil:
        """Both sides come from frozen()."""
        cdef PyObject* sides[2]
        sides[0], sides[1] = reference, hypothesis
        if mode == WORDS:
            self.split_words(sides, pair)
        elif mode == LISTS:
            self.join_lists(sides, pair)
        else:
            self.characters(sides, mode == CHARACTERS, pair)
        pair.reference = <Symbol*>self.symbols.data
        pair.hypothesis = pair.reference + pair.rows
        return 0

    cdef int characters(self, PyObject** sides, bint spaces, Pair* pair) except -1 nogil:
        """A character's symbol is its code point."""
        cdef Py_ssize_t index, length, used = 0
        cdef Py_ssize_t total = PyUnicode_GET_LENGTH(sides[0]) + PyUnicode_GET_LENGTH(sides[1])
        cdef Symbol* symbols = <Symbol*>reserve(&self.symbols, total * sizeof(Symbol))
        cdef Symbol bits = 0
        for index in range(2):
            pair.rows = used
            length = copy_text(sides[index], symbols + used, sizeof(Symbol))
            used += length if spaces else drop_spaces(symbols + used, length)
        pair.columns = used - pair.rows
        for index in range(used):
            bits |= symbols[index]
        pair.symbols = bits + 1
        return 0

    cdef int split_words(self, PyObject** sides, Pair* pair) except -1 nogil:
        """Copy both strings at one width, so that equal words are equal bytes."""
        cdef int side, width = max(PyUnicode_KIND(sides[0]), PyUnicode_KIND(sides[1]))
        cdef Py_ssize_t length, used = 0, found = 0
        cdef Py_ssize_t total = PyUnicode_GET_LENGTH(sides[0]) + PyUnicode_GET_LENGTH(sides[1])
        cdef char* text = <char*>reserve(&self.text, total * width + HEAD)
        cdef uint32_t* edges = <uint32_t*>reserve(&self.edges, (total + 3) * sizeof(uint32_t))
        for side in range(2):
            pair.rows = found
            length = copy_text(sides[side], text + used * width, width)
            if width == 1:
                found += find_words(<uint8_t*>text + used, length, used, edges + 2 * found)
            elif width == 2:
                found += find_words(<uint16_t*>text + used, length, used, edges + 2 * found)
            else:
                found += find_words(<uint32_t*>text + used, length, used, edges + 2 * found)
            used += length
        pair.columns = found - pair.rows
        return self.number_words(width, pair)

    cdef int join_lists(self, PyObject** sides, Pair* pair) except -1 nogil:
        """Lay the tokens out as split_words does."""
        cdef int side, width = 1
        cdef Py_ssize_t index, total = 0, used = 0
        cdef PyObject* token
        pair.rows, pair.columns = PyTuple_GET_SIZE(sides[0]), PyTuple_GET_SIZE(sides[1])
        for side in range(2):
            for index in range(PyTuple_GET_SIZE(sides[side])):
                token = PyTuple_GET_ITEM(sides[side], index)
                total += PyUnicode_GET_LENGTH(token)
                width = max(width, PyUnicode_KIND(token))
        cdef char* text = <char*>reserve(&self.text, total * width + HEAD)
        cdef uint32_t* edges = <uint32_t*>reserve(
            &self.edges, 2 * (pair.rows + pair.columns) * sizeof(uint32_t)
        )
        for side in range(2):
            for index in range(PyTuple_GET_SIZE(sides[side])):
                edges[0] = <uint32_t>used
                used += copy_text(PyTuple_GET_ITEM(sides[side], index), text + used * width, width)
                edges[1] = <uint32_t>used
                edges += 2
        return self.number_words(width, pair)

    cdef int number_words(self, int width, Pair* pair) except -1 nogil:
        """Number the distinct words from 1. The hash only says where to start looking."""
        cdef size_t index, slot, total = pair.rows + pair.columns
        cdef int bits = 8
        while (<size_t>1 << bits) < 2 * total:
            bits += 1
        cdef size_t capacity = <size_t>1 << bits
        cdef Symbol* slots = <Symbol*>reserve(&self.slots, capacity * sizeof(Symbol))
        cdef Word* words = <Word*>reserve(&self.words, (total + 1) * sizeof(Word))
        cdef Symbol* symbols = <Symbol*>reserve(&self.symbols, total * sizeof(Symbol))
        cdef const char* text = <char*>self.text.data
        cdef const uint32_t* edges = <uint32_t*>self.edges.data
        cdef Symbol distinct = 0
        cdef Word word
        memset(slots, 0, capacity * sizeof(Symbol))
        for index in range(total):
            word.start = <size_t>edges[2 * index] * width
            word.size = <size_t>edges[2 * index + 1] * width - word.start
            word.head = head_of(text + word.start, word.size)
            slot = hash_of(text, word) >> (64 - bits)
            while slots[slot] and not same_text(text, word, words[slots[slot]]):
                slot = (slot + 1) & (capacity - 1)
            if not slots[slot]:
                distinct += 1
                slots[slot] = distinct
                words[distinct] = word
            symbols[index] = slots[slot]
        pair.symbols = distinct + 1
        return 0
