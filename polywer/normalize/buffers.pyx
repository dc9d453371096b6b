# cython: boundscheck=False, wraparound=False
"""Texts as arrays of code points: those that stages are run on, and the finished one."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from polywer.matching.wordings cimport Span, new_span
from polywer.normalize.triggers cimport KNOWN, TWO_SPACES, hash_on, sieve_slot
from polywer.support.blocks cimport give_block, take_block
from polywer.support.strings cimport (
    PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, Unit, is_space,
)


cdef list NO_WORDS = []


@cython.no_gc
cdef class Buffer:
    """A text that grows at its end."""

    def __dealloc__(self):
        give_block(self.characters)

    cdef int grow(self, Py_ssize_t more) except -1:
        cdef Py_ssize_t capacity = max(2 * self.length + more + 2, 1000)
        if capacity >= 1 << 31:
            raise MemoryError
        # One block holds the characters, the flagged offsets and the sources, in that order.
        cdef Py_UCS4* block = <Py_UCS4*>take_block(capacity * (16 if self.traced else 8))
        cdef int32_t* flagged = <int32_t*>(block + capacity)
        cdef Source* sources = <Source*>(flagged + capacity)
        if self.length:
            memcpy(block, self.characters, self.length * sizeof(Py_UCS4))
            memcpy(flagged, self.flagged, self.flagged_count * sizeof(int32_t))
            memcpy(sources, self.sources, self.length * sizeof(Source) if self.traced else 0)
        give_block(self.characters)
        self.characters, self.flagged, self.sources = block, flagged, sources
        self.capacity = capacity
        return 0


@cython.final
@cython.no_gc
cdef class Piece(Buffer):
    """Text on its way through the stages, which knows where its trigger characters are."""

    cdef int add(self, str text, Source source) except -1:
        """Adds new text, all of which has one source."""
        cdef Py_ssize_t at, length = len(text)
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        reserve(self, length)
        while not (
            scan(self, <uint8_t*>data, length) if kind == 1
            else scan(self, <uint16_t*>data, length) if kind == 2
            else scan(self, <uint32_t*>data, length)
        ):
            self.triggers.learn((text,))
        self.string = None if self.length else text
        for at in range(self.length, self.length + length if self.traced else 0):
            self.sources[at] = source
        self.length += length
        return 0

    cdef int copy(self, Piece other, Py_ssize_t start, Py_ssize_t end) except -1:
        """Adds a stretch of another piece, without looking at its characters again.

        Each stretch that is taken from one piece must lie after the one before.
        """
        cdef uint64_t mask
        cdef Py_ssize_t at, index = other.copied, first = start, length = end - start
        if not length:
            return 0
        reserve(self, length)
        memcpy(self.characters + self.length, other.characters + start, length * sizeof(Py_UCS4))
        if self.traced:
            memcpy(self.sources + self.length, other.sources + start, length * sizeof(Source))
        if self.length and self.characters[self.length - 1] == 32 == other.characters[start]:
            self.flagged[self.flagged_count] = self.length
            self.flagged_count += 1
            self.seen |= self.triggers.masks[32] & self.wanted
            first += 1
        while index < other.flagged_count and (at := other.flagged[index]) < end:
            mask = self.triggers.masks[other.characters[at]] & self.wanted
            if mask and at >= first:
                self.flagged[self.flagged_count] = at - start + self.length
                self.flagged_count += 1
                self.seen |= mask
            index += 1
        other.copied = index
        self.length += length
        self.string = None
        return 0

    cdef void clear(self) noexcept:
        self.length = self.flagged_count = self.copied = 0
        self.seen, self.string, self.words = KNOWN, None, None

    cdef str text(self):
        if self.string is None:
            self.string = self.cut(0, self.length)
        return self.string

    cdef str cut(self, Py_ssize_t start, Py_ssize_t end):
        return PyUnicode_FromKindAndData(4, self.characters + start, end - start)

    cdef list trigger_words(self):
        """(offset, word) for each run of letters that may be a trigger word."""
        cdef Runs runs
        cdef Py_ssize_t index, start = 0
        cdef uint32_t slot
        if self.words is None:
            self.words = NO_WORDS
            while start < self.length:
                self.find_runs(&runs, start, self.triggers.letter, True)
                for index in range(runs.count):
                    slot = sieve_slot(runs.hashes[index])
                    if self.triggers.sieve[slot >> 3] >> (slot & 7) & 1:
                        self.words = self.words or []
                        self.words.append((start, self.cut(start, runs.ends[index])))
                    start = runs.ends[index] + 1
        return self.words

    cdef void find_runs(self, Runs* runs, Py_ssize_t at, uint64_t bit, bint having) noexcept:
        """The next runs of characters that have a bit, or that lack it. Any other character ends
        one, so a run may be empty.
        """
        cdef uint64_t* masks = self.triggers.masks
        cdef const Py_UCS4* characters = self.characters
        cdef Py_ssize_t count = 0, length = self.length
        cdef uint32_t outside, hashed = 0
        # The loop has no branch on the text, which the processor would often guess wrong.
        while at < length and count < MOST_RUNS:
            outside = (masks[characters[at]] & bit == 0) == having
            runs.ends[count], runs.hashes[count] = at, hashed
            count += outside
            hashed = hash_on(hashed, characters[at]) & (outside - 1)
            at += 1
        if count < MOST_RUNS:
            runs.ends[count], runs.hashes[count] = at, hashed
            count += 1
        runs.count = count

    cdef Source source(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """The stretch of the original text behind a stretch of this one."""
        if not (self.traced and self.length):
            return Source(0, 0)
        if start < end:
            return Source(self.sources[start].start, self.sources[end - 1].end)
        cdef Py_ssize_t place = self.sources[start - 1].end if start else self.sources[0].start
        # Among the words for one written thing, such as 5-10, it has the source that they share.
        if start + 1 < self.length and self.sources[start + 1].start < place:
            return self.sources[start + 1]
        return Source(place, place)


cdef bint scan(Piece piece, const Unit* text, Py_ssize_t length) noexcept:
    """Copies and flags a text after the piece's end. False if it has a character not yet met."""
    cdef uint64_t* masks = piece.triggers.masks
    cdef Py_UCS4* characters = piece.characters + piece.length
    cdef int32_t* flagged = piece.flagged
    cdef Py_ssize_t at, offset = piece.length, count = piece.flagged_count
    cdef uint64_t mask, flags, seen = 0, classes = 0, known = KNOWN
    cdef uint64_t wanted = piece.wanted & ~TWO_SPACES, second_space = piece.wanted & TWO_SPACES
    cdef uint64_t before = masks[piece.characters[offset - 1]] if offset else 0
    for at in range(length):
        characters[at] = text[at]
    for at in range(length):
        mask = masks[text[at]]
        flags = mask & (wanted | before & second_space)
        flagged[count] = offset + at
        count += flags != 0
        seen |= flags
        classes |= mask
        known &= mask
        before = mask
    if known:
        piece.flagged_count = count
        piece.classes |= classes
        piece.seen |= seen
    return known != 0


@cython.final
@cython.no_gc
cdef class Writer(Buffer):
    """Gathers finished text, with single spaces between its words and none at its ends."""

    cdef int write(self, Piece piece, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef Py_ssize_t at
        cdef Py_UCS4 character
        reserve(self, end - start)
        for at in range(start, end):
            character = piece.characters[at]
            if is_space(character):
                self.space_due = True
                if self.traced:
                    self.space_source = piece.sources[at]
                continue
            if self.space_due:
                write_space(self, character)
            if self.traced:
                self.sources[self.length] = piece.sources[at]
            self.characters[self.length] = character
            self.classes |= self.triggers.masks[character]
            self.length += 1
        return 0

    cdef int copy(self, Piece piece, Py_ssize_t start, Py_ssize_t end) except -1:
        """Writes a stretch of finished text, where only a space at either end may not belong."""
        cdef Py_ssize_t first = min(start + 1 + (piece.characters[start] == 32), end)
        cdef Py_ssize_t last = end - (first < end and piece.characters[end - 1] == 32)
        self.write(piece, start, first)
        reserve(self, last - first)
        memcpy(self.characters + self.length, piece.characters + first, (last - first) * 4)
        if self.traced:
            memcpy(
                self.sources + self.length, piece.sources + first, (last - first) * sizeof(Source)
            )
        self.length += last - first
        self.classes |= piece.classes
        return self.write(piece, last, end)

    cdef int add_spans(self, list spans, Py_ssize_t offset) except -1:
        cdef Span span, moved
        self.spans = self.spans or []
        for span in spans:
            moved = new_span(span.start + offset, span.end + offset, span.readings, span.graphs)
            moved.numeric, moved.solid = span.numeric, span.solid
            self.spans.append(moved)
        return 0
