# cython: boundscheck=False, wraparound=False
"""The characters and words that wake a rule, looked up once for all the rules of a chain."""

cimport cython
from libc.string cimport memset

from polywer.support.strings cimport is_space

import mmap
import re
from array import array
from functools import lru_cache

from polywer.errors import SettingsError
from polywer.normalize.rules import compile_pattern

cdef enum:
    RECENT = 4096
    MOST_CLASSES = 61

# Classes that only list their members, as "[.@\-]" does, need no compiling.
cdef object LISTING = re.compile(r"\[((?:[^\\\[\]^&|~-]|\\\W)+)\]")
cdef object MEMBER = re.compile(r"\\?(.)", re.DOTALL)


@lru_cache(maxsize=1024)
def members_of(source):
    """A class of characters as a set, or else as a pattern that matches runs of them."""
    if listing := LISTING.fullmatch(source):
        return frozenset(MEMBER.findall(listing[1]))
    return compile_pattern(f"(?:{source})+")


def is_member(str character, str source):
    members = members_of(source)
    return character in members if isinstance(members, frozenset) else members.match(character)


@lru_cache(maxsize=256)
def follower_of(source):
    return None if source is None else Follower(source)


@cython.final
cdef class Follower:
    """A rule's `followed_by`. Only the characters that do follow a trigger are classified."""

    def __init__(self, str source not None):
        self.source = source

    cdef bint stands_at(self, const Py_UCS4* text, Py_ssize_t at, Py_ssize_t length) except -1:
        if at >= length:
            return False
        cdef uint32_t point = text[at], tag = (point + 1) << 1
        cdef uint32_t answer = self.answers[point % 4096]
        if answer & ~1 != tag:
            answer = tag | <bint>bool(is_member(chr(point), self.source))
            self.answers[point % 4096] = answer
        return answer & 1


@cython.final
cdef class Triggers:
    """For each code point that has been met, a mask with a bit for each class that holds it.

    The sieve has a bit for the hash of each trigger word, so that few others are looked up.
    """

    def __cinit__(self):
        # Mapped memory costs nothing until it is touched, which `calloc` does not promise.
        self.pages = mmap.mmap(-1, 0x110000 * sizeof(uint64_t), access=mmap.ACCESS_COPY)
        self.masks = <uint64_t*>&self.pages[0]
        self.bits, self.classes, self.met = {}, [], []

    cdef uint64_t add(self, members) except 0:
        """Gives a bit to a class, to two spaces in a row or, for None, to every text."""
        if members is None:
            return KNOWN
        if members == "  ":
            return TWO_SPACES
        return self.add_any(frozenset([members]))

    cdef uint64_t add_any(self, frozenset sources) except 0:
        """Gives one bit to the characters of several classes."""
        if sources not in self.bits:
            self.bits[sources] = self.add_own([members_of(source) for source in sources])
        return self.bits[sources]

    cdef uint64_t add_own(self, list classes) except 0:
        """Gives one bit that no other rule shares to some classes, as `members_of` gives them."""
        if len(self.classes) == MOST_CLASSES:
            raise SettingsError("a profile can have at most 60 rules: join some with FirstOf")
        sets = [each for each in classes if isinstance(each, frozenset)]
        patterns = [each for each in classes if not isinstance(each, frozenset)]
        self.classes.append((frozenset().union(*sets), patterns))
        return (<uint64_t>1) << (len(self.classes) - 1)

    cdef int add_words(self, words) except -1:
        cdef uint32_t hashed
        cdef str word
        self.letter = self.add(r"[\p{L}\p{M}]")
        for word in words:
            hashed = 0
            for character in word:
                hashed = hash_on(hashed, character)
            self.sieve[sieve_slot(hashed) >> 3] |= 1 << (sieve_slot(hashed) & 7)
        return 0

    cdef int learn(self, texts) except -1:
        """Classifies the new characters of some texts. Many at once cost little more than one."""
        cdef Py_ssize_t at, start, end
        cdef uint64_t bit = 1
        cdef str text = new_characters(self.masks, texts)
        if not text:
            return 0
        cdef uint64_t[:] found = array("Q", [KNOWN]) * len(text)
        cdef dict places = {character: at for at, character in enumerate(<object>text)}
        cdef frozenset new = frozenset(places)
        for listed, patterns in self.classes:
            for character in listed & new:
                found[<Py_ssize_t>places[character]] |= bit
            for pattern in patterns:
                for match in pattern.finditer(text):
                    start, end = match.span()
                    for at in range(start, end):
                        found[at] |= bit
            bit <<= 1
        self.met.append(text)
        # Published in one go, as another thread may run during any Python call above.
        for at in range(len(text)):
            bit = WHITE_SPACE | TWO_SPACES if text[at] == " " else WHITE_SPACE
            self.masks[<Py_UCS4>text[at]] = found[at] | (bit if is_space(text[at]) else 0)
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
