# cython: boundscheck=False, wraparound=False
"""Follows a pattern's outline over the text at a trigger, which costs far less than matching it.

A walk takes every way through the pattern at once: from a set of places to those where it may then
stand. No place left means that the pattern fails. Otherwise, whatever the pattern does depends only
on the characters that the walk read, so its answer can be remembered by them. A walk that runs out
of sight, or meets something that it cannot follow, ends as UNSURE.
"""

cimport cython
from libc.stdlib cimport calloc, free

from polywer.normalize.strings cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

cdef enum:
    OUTSIDE = 0x110000  # in place of a character beyond either end of the text
    GUESSED = 1  # the first bit, which is never in sight
    KNOWN_CHARACTERS = 1024
    MOST_REMEMBERED = 4096

cdef int64_t AT_TRIGGER = <int64_t>1 << TRIGGER
cdef uint64_t sights = 0
# The powers of two all differ modulo 67.
cdef unsigned char PLACE_OF[67]
for _place in range(TRIGGER + FURTHEST + 1):
    PLACE_OF[2 ** _place % 67] = _place


cdef inline int place_of(int64_t bit) noexcept:
    return PLACE_OF[<uint64_t>bit % 67]


cdef Sight sight_of(str text, Py_ssize_t trigger) noexcept:
    global sights
    sights += 1
    cdef int64_t hidden = -(AT_TRIGGER << FURTHEST) | GUESSED
    return Sight(
        PyUnicode_KIND(text), PyUnicode_DATA(text), len(text), trigger - TRIGGER, sights, hidden, 0
    )


cdef Sight sight_of_opening(str opening) noexcept:
    """What fails in this sight fails wherever a trigger starts with `opening`."""
    cdef Sight sight = sight_of(opening, 0)
    sight.hidden = -(AT_TRIGGER << min(len(opening), FURTHEST)) | (AT_TRIGGER - 1)
    return sight


cdef object foresee(Outline outline, Sight* sight, str text):
    """False if the pattern fails, None if that is unsure, and else the key to what it does."""
    sight.read = 0
    cdef int64_t ends = outline.walk(sight, AT_TRIGGER), read = sight.read | AT_TRIGGER
    if not ends:
        return False
    if ends == UNSURE or read & GUESSED:
        return None
    cdef int first = max(place_of(read & -read), -sight.origin), end = TRIGGER
    while read >> end:
        end += 1
    return text[sight.origin + first:sight.origin + end], first, end


cdef inline Py_UCS4 read_at(Sight* sight, int64_t bit) noexcept:
    cdef Py_ssize_t at = sight.origin + place_of(bit)
    sight.read |= bit
    return PyUnicode_READ(sight.kind, sight.data, at) if 0 <= at < sight.length else OUTSIDE


cdef class Outline:
    """This class itself stands for a part of a pattern that cannot be followed.

    exact: a walk finds no place that the pattern could not reach.
    head: the item that every way through it starts with, if there is one.
    """

    def __init__(self):
        self.exact = True

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        return UNSURE

    def foresee(self, str text not None, Py_ssize_t trigger):
        cdef Sight sight = sight_of(text, trigger)
        return foresee(self, &sight, text)

    def may_open_with(self, str opening not None):
        cdef Sight sight = sight_of_opening(opening)
        return foresee(self, &sight, opening) is not False


@cython.final
cdef class Item(Outline):
    """One character: a given one, or any that a `match` function takes."""

    def __init__(self, wanted, bint backward):
        self.exact = True
        self.backward = backward
        self.head = None if backward else self
        if isinstance(wanted, str):
            self.literal = wanted
            return
        self.match = wanted
        self.known = <uint32_t*>calloc(KNOWN_CHARACTERS, sizeof(uint32_t))
        if self.known == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.known)

    cdef int takes(self, Py_UCS4 character) except -1:
        if self.known == NULL or character == OUTSIDE:
            return character == self.literal and character != OUTSIDE
        cdef uint32_t tag = (<uint32_t>character + 1) << 1
        cdef uint32_t* slot = &self.known[<uint32_t>character % KNOWN_CHARACTERS]
        if slot[0] & ~1 != tag:
            slot[0] = tag | <bint>self.match(<str>character)
        return slot[0] & 1

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        cdef int64_t bit, taken = 0
        places >>= self.backward
        if places & sight.hidden:
            return UNSURE
        while places:
            bit = places & -places
            places ^= bit
            if self.takes(read_at(sight, bit)):
                taken |= bit
        return taken if self.backward else taken << 1


@cython.final
cdef class Sequence(Outline):
    """Its parts in the order in which they are walked."""

    cdef tuple parts

    def __init__(self, parts):
        self.parts = tuple(parts)
        self.exact = all([part.exact for part in self.parts])
        self.head = (<Outline?>self.parts[0]).head if self.parts else None

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        cdef Py_ssize_t index
        for index in range(len(self.parts)):
            places = (<Outline>self.parts[index]).walk(sight, places)
            if places == 0 or places == UNSURE:
                break
        return places


@cython.final
cdef class Group(Outline):
    """Any one of its options. Patterns share their groups, so each keeps its last walk."""

    cdef list options
    cdef dict by_head
    cdef uint64_t serial
    cdef int64_t given, reached, read

    def __init__(self, options):
        self.options = list(options)
        self.exact = all([option.exact for option in self.options])
        if len(self.options) == 1:
            self.head = (<Outline?>self.options[0]).head
        if sum([(<Outline?>option).head is not None for option in self.options]) > 4:
            self.by_head = {}

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        if self.serial == sight.serial and self.given == places:
            sight.read |= self.read
            return self.reached
        cdef int64_t bit, reached = 0, left = places, read_before = sight.read
        sight.read = 0
        if self.by_head is None or places & sight.hidden:
            reached = walk_each(self.options, sight, places)
        else:
            while left and reached != UNSURE:
                bit = left & -left
                left ^= bit
                reached |= walk_each(self.starting_with(read_at(sight, bit)), sight, bit)
        self.serial, self.given, self.read = sight.serial, places, sight.read
        self.reached = reached
        sight.read |= read_before
        return self.reached

    cdef list starting_with(self, Py_UCS4 character):
        cdef Outline option
        options = self.by_head.get(<uint32_t>character)
        if options is None:
            options = [
                option for option in self.options
                if option.head is None or option.head.takes(character)
            ]
            if len(self.by_head) >= MOST_REMEMBERED:
                self.by_head.clear()
            self.by_head[<uint32_t>character] = options
        return options


cdef inline int64_t walk_each(list options, Sight* sight, int64_t places) except -2:
    cdef int64_t reached = 0
    cdef Py_ssize_t index
    for index in range(len(options)):
        reached |= (<Outline>options[index]).walk(sight, places)
    return reached


@cython.final
cdef class Repeat(Outline):
    """A possessive repeat, and an atomic group, give up ways that a walk still takes."""

    cdef Outline inner
    cdef Py_ssize_t least, most

    def __init__(self, Outline inner not None, Py_ssize_t least, Py_ssize_t most, bint possessive):
        self.inner, self.least, self.most = inner, least, most
        self.exact = inner.exact and not possessive
        self.head = inner.head if least else None

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        cdef int64_t reached = 0 if self.least else places
        cdef Py_ssize_t count = 0
        while places and count < self.most:
            places = self.inner.walk(sight, places)
            if places == UNSURE:
                return UNSURE
            count += 1
            if count >= self.least:
                places &= ~reached
                reached |= places
        return reached


@cython.final
cdef class Look(Outline):
    """A lookahead or a lookbehind. One that is unsure is taken to hold."""

    cdef Outline inner
    cdef bint negative

    def __init__(self, Outline inner not None, bint negative):
        self.inner, self.negative = inner, negative
        self.exact = inner.exact

    cdef int64_t walk(self, Sight* sight, int64_t places) except -2:
        cdef int64_t bit, found, read_before, kept = 0
        cdef bint sure
        while places:
            bit = places & -places
            places ^= bit
            read_before, sight.read = sight.read, 0
            found = self.inner.walk(sight, bit)
            if found == UNSURE:
                sight.read |= GUESSED
            sure = self.exact and not sight.read & GUESSED
            sight.read |= read_before
            if not (found and sure) if self.negative else found:
                kept |= bit
        return kept
