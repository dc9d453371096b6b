# cython: boundscheck=False, wraparound=False
"""Finds the characters and words that wake a rule, in one scan for all the rules of a chain."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from polywer.normalize.strings cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

import mmap
from array import array
from collections.abc import Mapping

from polywer.errors import SettingsError
from polywer.normalize.rules import compile_pattern

# Every scan sees this bit, so it wakes a rule that is always run.
cdef uint64_t KNOWN = (<uint64_t>1) << 63
cdef uint64_t TWO_SPACES = KNOWN >> 1

cdef enum:
    SIEVE_BITS = 18
    RECENT = 4096

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef object zeroed(Py_ssize_t size):
    """Memory that costs nothing until it is touched, which `calloc` does not promise."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


cdef inline uint32_t sieve_slot(uint32_t hashed) noexcept:
    """Slot 0 stays empty, for the places where no word starts."""
    return ((hashed * 0x9e3779b1U) >> (32 - SIEVE_BITS)) + 1


@cython.final
cdef class Triggers:
    """For each code point that has been met, a bit for each class that holds it.

    The sieve marks the hashes of trigger words, read backwards.
    """

    def __cinit__(self):
        self.pages = zeroed(0x110000 * sizeof(uint64_t))
        self.masks = <uint64_t*>&self.pages[0]
        self.classes, self.met = [], []

    cdef uint64_t add(self, members) except 0:
        """Gives a bit to a class, to the keys of a mapping or, for None, to every character."""
        if members is None:
            return KNOWN
        if members == "  ":
            return TWO_SPACES
        if len(self.classes) == 62:
            raise SettingsError("a profile can have at most 60 rules: join some with FirstOf")
        if isinstance(members, str):
            members = compile_pattern(f"(?:{members})+")
        self.classes.append(members)
        return (<uint64_t>1) << (len(self.classes) - 1)

    cdef uint8_t add_words(self, words) except 0:
        """Gives a bit to a set of words. Sets may share one, and other words may pass as well."""
        cdef uint8_t bit = 1 << self.word_sets % 8
        cdef uint32_t hashed
        cdef Py_UCS4 character
        cdef str word
        if not self.word_sets:
            self.letter = self.add(r"[\p{L}\p{M}]")
            self.sieve = zeroed((1 << SIEVE_BITS) + 1)
        self.word_sets += 1
        for word in words:
            hashed = 0
            for character in reversed(word):
                hashed = hashed * 33 + <uint32_t>character
            self.sieve[sieve_slot(hashed)] |= bit
        return bit

    cdef int learn(self, texts) except -1:
        """Classifies the new characters of some texts. Many at once cost little more than one."""
        cdef Py_ssize_t at, start, end
        cdef uint64_t bit = 1
        cdef str text = new_characters(self.masks, texts)
        if not text:
            return 0
        cdef uint64_t[:] found = array("Q", [KNOWN]) * len(text)
        for members in self.classes:
            if isinstance(members, Mapping):
                for at in range(len(text)):
                    found[at] |= bit if text[at:at + 1] in members else 0
            else:
                for match in members.finditer(text):
                    start, end = match.span()
                    for at in range(start, end):
                        found[at] |= bit
            bit <<= 1
        self.met.append(text)
        # Published in one go, as another thread may run during any Python call above.
        for at in range(len(text)):
            self.masks[<Py_UCS4>text[at]] = found[at] | (TWO_SPACES if text[at] == " " else 0)
        return 0


cdef str new_characters(uint64_t* masks, texts):
    """In order, so that the members of a class come in few runs. ASCII is met all at once."""
    cdef set points = set() if masks[127] else set(range(128))
    cdef uint32_t recent[RECENT]
    cdef uint32_t point
    cdef Py_UCS4 character
    cdef str text
    memset(recent, 0, sizeof(recent))
    for text in texts:
        if not text.isascii():
            for character in text:
                point = character
                if recent[point % RECENT] != point:
                    recent[point % RECENT] = point
                    if not masks[point]:
                        points.add(point)
    return "".join(map(chr, sorted(points)))


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Scanned:
    """A text, with the bits of all its characters. Their masks are known, and may be read."""

    def __dealloc__(self):
        PyMem_Free(self.words)

    cdef int find_words(self) except -1:
        """Lists where trigger words may start, last first. It is done once, when first needed."""
        if self.word_count >= 0:
            return 0
        self.word_count = 0
        if self.kind == 1:
            return sift(self, <uint8_t*>self.data)
        if self.kind == 2:
            return sift(self, <uint16_t*>self.data)
        return sift(self, <uint32_t*>self.data)

    cdef int add_word(self, Py_ssize_t at, uint8_t sets) except -1:
        cdef void* grown
        if self.word_count == self.capacity:
            grown = PyMem_Realloc(self.words, (2 * self.capacity + 8) * sizeof(WordStart))
            if grown == NULL:
                raise MemoryError
            self.words = <WordStart*>grown
            self.capacity = 2 * self.capacity + 8
        self.words[self.word_count] = WordStart(at, sets)
        self.word_count += 1
        return 0


cdef int sift(Scanned scanned, const Unit* text) except -1:
    """The loop has no branch at the end of each word for the processor to guess."""
    cdef uint64_t* masks = scanned.triggers.masks
    cdef uint64_t letter = scanned.triggers.letter
    cdef uint8_t* sieve = &scanned.triggers.sieve[0]
    cdef uint32_t hashed = 0, in_word
    cdef uint8_t sets
    cdef Py_ssize_t at
    for at in reversed(range(scanned.length)):
        in_word = -<uint32_t>(masks[text[at]] & letter != 0)
        sets = sieve[sieve_slot(hashed) & ~in_word]
        if sets and hashed:
            scanned.add_word(at + 1, sets)
        hashed = (hashed * 33 + text[at]) & in_word
    if hashed and sieve[sieve_slot(hashed)]:
        scanned.add_word(0, sieve[sieve_slot(hashed)])
    return 0


cdef Scanned scan(Triggers triggers, str text):
    cdef Scanned scanned = Scanned.__new__(Scanned)
    cdef int kind = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef uint64_t* masks = triggers.masks
    cdef uint64_t mask, before = 0, seen = KNOWN, twice = 0, known = KNOWN
    cdef Py_ssize_t at
    for at in range(len(text)):
        mask = masks[PyUnicode_READ(kind, data, at)]
        seen |= mask
        twice |= mask & before
        before = mask
        known &= mask
    if not known:
        triggers.learn((text,))
        return scan(triggers, text)
    scanned.triggers, scanned.text, scanned.length = triggers, text, len(text)
    scanned.kind, scanned.data = kind, data
    scanned.seen = seen & ~TWO_SPACES | twice & TWO_SPACES
    scanned.word_count = -1
    return scanned


cdef Py_ssize_t next_with(Scanned text, uint64_t bits, Py_ssize_t at) noexcept:
    """The place of the next character that has one of some bits, or else the end of the text."""
    cdef int kind = text.kind
    cdef void* data = text.data
    cdef uint64_t* masks = text.triggers.masks
    cdef Py_ssize_t length = text.length
    if not text.seen & bits:
        return length
    while at < length and not masks[PyUnicode_READ(kind, data, at)] & bits:
        at += 1
    return at
