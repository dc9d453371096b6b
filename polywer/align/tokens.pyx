# cython: cdivision=True, auto_pickle=False
"""Turns a pair of texts into two arrays of symbols, reading the strings without the GIL."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from polywer.align.resources cimport reserve

from polywer.errors import InputError


# These only read objects that cannot change, so they need no GIL while a reference is held.
cdef extern from "Python.h" nogil:
    void* PyUnicode_DATA(PyObject*)
    int PyUnicode_KIND(PyObject*)
    Py_ssize_t PyTuple_GET_SIZE(PyObject*)
    PyObject* PyTuple_GET_ITEM(PyObject*, Py_ssize_t)
    bint Py_UNICODE_ISSPACE(Py_UCS4)

ctypedef fused WideUnit:
    uint16_t
    uint32_t

cdef enum:
    LONGEST = 1 << 29  # characters or tokens a side; keeps offsets and packed scores in range
    PAST_SPACES = 0x3001  # no white space from here up
    STRIDE = 8  # characters that are scanned in one turn of a loop
    HEAD = 8  # bytes of a word that are compared as one integer


cdef struct Word:
    uint64_t head
    size_t start  # in bytes, as is the size
    size_t size


cdef uint8_t[PAST_SPACES + 1] IS_SPACE
cdef uint64_t[HEAD + 1] FIRST_BYTES  # masks, right in either byte order
cdef size_t[5] CODE_POINTS = [0, 0x100, 0x10000, 0, 0x110000]  # by bytes a character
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


cdef list all_frozen(texts, Mode mode):
    cdef list copy = list(texts)
    cdef Py_ssize_t index
    for index in range(len(copy)):
        text = copy[index]
        if mode == LISTS or length_of(text) > LONGEST:
            copy[index] = frozen(text, mode)
    return copy


cdef inline bint is_space(Unit unit) noexcept nogil:
    return IS_SPACE[min(<uint32_t>unit, <uint32_t>PAST_SPACES)]


cdef inline void widen(const Unit* source, Py_ssize_t length, WideUnit* target) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(length):
        target[index] = <WideUnit>source[index]


cdef inline Text text_of(PyObject* string) noexcept nogil:
    return Text(<char*>PyUnicode_DATA(string), PyUnicode_GET_LENGTH(string), PyUnicode_KIND(string))


cdef inline Py_ssize_t copy_text(Text text, void* target, int width) noexcept nogil:
    """Copy with `width` bytes a character, which is at least the text's own. Gives the length."""
    if text.width == width:
        memcpy(target, text.data, text.length * width)
    elif text.width == 2:
        widen(<uint16_t*>text.data, text.length, <uint32_t*>target)
    elif width == 2:
        widen(<uint8_t*>text.data, text.length, <uint16_t*>target)
    else:
        widen(<uint8_t*>text.data, text.length, <uint32_t*>target)
    return text.length


cdef inline Py_ssize_t count_tokens(const Unit* text, Py_ssize_t length, Mode mode) noexcept nogil:
    cdef Py_ssize_t index, tokens = 0
    cdef int space, starts = 1, by_character = mode != WORDS
    if mode == CHARACTERS:
        return length
    for index in range(length):
        space = is_space(text[index])
        tokens += starts & ~space
        starts = space | by_character
    return tokens


cdef inline Py_ssize_t trim_texts(const Unit* one, Text* sides, Mode mode) noexcept nogil:
    """Cut the equal tokens from both ends of two texts of one width, and give their number."""
    cdef const Unit* other = <Unit*>sides[1].data
    cdef Py_ssize_t length = sides[0].length, shorter = min(length, sides[1].length)
    if length == sides[1].length and memcmp(one, other, length * sizeof(Unit)) == 0:
        sides[0].length = sides[1].length = 0
        return count_tokens(one, length, mode)
    cdef Py_ssize_t start = equal_from(one, other, shorter)
    if mode == WORDS:
        while start and not is_space(one[start - 1]):
            start -= 1
    cdef Py_ssize_t end = equal_before(one + length, other + sides[1].length, shorter - start)
    if mode == WORDS:
        while end and not is_space(one[length - end]):
            end -= 1
    sides[0] = Text(<char*>(one + start), length - start - end, sizeof(Unit))
    sides[1] = Text(<char*>(other + start), sides[1].length - start - end, sizeof(Unit))
    return count_tokens(one, start, mode) + count_tokens(one + length - end, end, mode)


cdef inline Py_ssize_t drop_spaces(Symbol* text, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t index, kept = 0
    cdef Symbol character
    for index in range(length):
        character = text[index]
        text[kept] = character
        kept += 1 - is_space(character)
    return kept


cdef inline Py_ssize_t find_words(
    Unit* text, Py_ssize_t length, Py_ssize_t offset, uint32_t* edges
) noexcept nogil:
    """Write each word's start and end, plus `offset`, and give the number of words.

    The text is padded with spaces, so that the loop can be unrolled.
    """
    cdef Py_ssize_t step, index = 0, found = 0, space, after_space = 1
    for step in range(STRIDE):
        text[length + step] = ord(" ")
    # Branch-free, since a mispredicted word end costs more than scanning the word.
    while index <= length:
        for step in range(STRIDE):
            space = is_space(text[index + step])
            edges[found] = <uint32_t>(offset + index + step)
            found += space ^ after_space
            after_space = space
        index += STRIDE
    return found >> 1


cdef inline uint64_t head_of(const char* text, size_t size) noexcept nogil:
    cdef uint64_t head
    memcpy(&head, text, HEAD)
    return head & FIRST_BYTES[min(size, <size_t>HEAD)]


cdef inline uint64_t hash_of(const char* text, Word word) noexcept nogil:
    cdef uint64_t mixed = (word.head + word.size) * MIXER
    cdef size_t done = HEAD
    while done < word.size:
        mixed ^= (mixed >> 32) ^ head_of(text + word.start + done, word.size - done)
        mixed *= MIXER
        done += HEAD
    return mixed


cdef inline bint same_text(const char* text, Word one, Word other) noexcept nogil:
    return one.head == other.head and one.size == other.size and (
        one.size <= HEAD or memcmp(text + one.start, text + other.start, one.size) == 0
    )


cdef class Encoder:
    """Owns the symbols of the pair that it encoded last."""

    def __dealloc__(self):
        free(self.symbols.data)
        free(self.text.data)
        free(self.edges.data)
        free(self.slots.data)
        free(self.words.data)

    cdef int encode(
        self, PyObject* reference, PyObject* hypothesis, Mode mode, bint trim, Pair* pair
    ) except -1 nogil:
        """Both sides come from frozen(). With `trim`, their equal ends may be left out."""
        cdef Text[2] sides
        pair.trimmed = 0
        if mode == LISTS:
            self.join_lists([reference, hypothesis], pair)
        else:
            sides[0], sides[1] = text_of(reference), text_of(hypothesis)
            if trim and sides[0].width == sides[1].width:
                if sides[0].width == 1:
                    pair.trimmed = trim_texts(<uint8_t*>sides[0].data, sides, mode)
                elif sides[0].width == 2:
                    pair.trimmed = trim_texts(<uint16_t*>sides[0].data, sides, mode)
                else:
                    pair.trimmed = trim_texts(<uint32_t*>sides[0].data, sides, mode)
            if not sides[0].length and not sides[1].length:
                pair.rows = pair.columns = 0
            elif mode == WORDS:
                self.split_words(sides, pair)
            else:
                self.characters(sides, mode == CHARACTERS, pair)
        pair.reference = <Symbol*>self.symbols.data
        pair.hypothesis = pair.reference + pair.rows
        return 0

    cdef int characters(self, const Text* sides, bint spaces, Pair* pair) except -1 nogil:
        """A character's symbol is its code point."""
        cdef Py_ssize_t index, length, used = 0
        cdef Py_ssize_t total = sides[0].length + sides[1].length
        cdef Symbol* symbols = <Symbol*>reserve(&self.symbols, total * sizeof(Symbol))
        for index in range(2):
            pair.rows = used
            length = copy_text(sides[index], symbols + used, sizeof(Symbol))
            used += length if spaces else drop_spaces(symbols + used, length)
        pair.columns = used - pair.rows
        pair.symbols = CODE_POINTS[max(sides[0].width, sides[1].width)]
        return 0

    cdef int split_words(self, const Text* sides, Pair* pair) except -1 nogil:
        """Copy both strings at one width, so that equal words are equal bytes."""
        cdef int side, width = max(sides[0].width, sides[1].width)
        cdef Py_ssize_t length, used = 0, found = 0
        cdef Py_ssize_t total = sides[0].length + sides[1].length + STRIDE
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
                token = PyTuple_GET_ITEM(sides[side], index)
                used += copy_text(text_of(token), text + used * width, width)
                edges[1] = <uint32_t>used
                edges += 2
        return self.number_words(width, pair)

    cdef int number_words(self, int width, Pair* pair) except -1 nogil:
        """Number the distinct words from 1. Hashes only pick the slot: texts are compared."""
        cdef size_t index, slot, total = pair.rows + pair.columns
        cdef int bits = 4
        while (<size_t>1 << bits) < 4 * total:
            bits += 1
        cdef size_t capacity = <size_t>1 << bits
        cdef Symbol* slots = <Symbol*>reserve(&self.slots, capacity * sizeof(Symbol))
        cdef Word* words = <Word*>reserve(&self.words, (total + 1) * sizeof(Word))
        cdef Symbol* symbols = <Symbol*>reserve(&self.symbols, total * sizeof(Symbol))
        cdef const char* text = <char*>self.text.data
        cdef const uint32_t* edges = <uint32_t*>self.edges.data
        cdef Symbol symbol, distinct = 0
        cdef Word word
        memset(slots, 0, capacity * sizeof(Symbol))
        for index in range(total):
            word.start = <size_t>edges[2 * index] * width
            word.size = <size_t>edges[2 * index + 1] * width - word.start
            word.head = head_of(text + word.start, word.size)
            slot = hash_of(text, word) >> (64 - bits)
            symbol = slots[slot]
            while symbol and not same_text(text, word, words[symbol]):
                slot = (slot + 1) & (capacity - 1)
                symbol = slots[slot]
            if not symbol:
                distinct += 1
                symbol = slots[slot] = distinct
                words[distinct] = word
            symbols[index] = symbol
        pair.symbols = distinct + 1
        return 0
