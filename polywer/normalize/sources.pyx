# cython: boundscheck=False, wraparound=False
"""The loops of trace.py: they carry each character's source through a chain's edits."""

cimport cython
from cpython cimport array
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memcpy

from polywer.normalize.strings cimport remember

import array
import re

from polywer.align import Split, align
from polywer.normalize.rules import BREAK, Readings
from polywer.normalize.stages import TextStage


cdef struct Source:
    Py_ssize_t start, end

cdef enum:
    LONGEST_KEPT_WORD = 40

cdef array.array OFFSETS = array.array("q")


@cython.final
@cython.no_gc
cdef class Change:
    """One edit by a step. `start` and `end` are offsets into the original text.

    matched: the edit took the reference's wording for a reading that both sides share.
    """

    def __init__(self, step, start, end, before, after, matched=False):
        self.step, self.start, self.end = step, start, end
        self.before, self.after, self.matched = before, after, matched

    cpdef Change moved(self, Py_ssize_t start, Py_ssize_t end):
        cdef Change made = Change.__new__(Change)
        made.step, made.start, made.end = self.step, start, end
        made.before, made.after, made.matched = self.before, self.after, self.matched
        return made


@cython.final
@cython.no_gc
cdef class Sourced:
    """A text that grows at its end, with a span of the original for each character."""

    cdef list parts
    cdef Source* sources
    cdef Py_ssize_t length, capacity

    def __cinit__(self):
        self.parts = []

    def __dealloc__(self):
        PyMem_Free(self.sources)

    @staticmethod
    cdef Sourced original(str text):
        cdef Sourced made = Sourced.__new__(Sourced)
        cdef Source* sources = made.grow(text)
        cdef Py_ssize_t at
        for at in range(len(text)):
            sources[at] = Source(at, at + 1)
        return made

    cdef Source* grow(self, str text) except NULL:
        """Adds a text, and gives the place for its sources."""
        cdef Py_ssize_t before = self.length, needed = before + len(text)
        cdef void* grown
        if needed >= self.capacity:
            grown = PyMem_Realloc(self.sources, (before + needed + 1) * sizeof(Source))
            if grown == NULL:
                raise MemoryError
            self.sources, self.capacity = <Source*>grown, before + needed + 1
        self.parts.append(text)
        self.length = needed
        return self.sources + before

    cpdef str text(self):
        if len(self.parts) != 1:
            self.parts = ["".join(self.parts)]
        return self.parts[0]

    cdef int copy(self, Sourced other, Py_ssize_t start, Py_ssize_t end) except -1:
        if start < 0 or end > other.length:
            raise IndexError("an edit lies outside its text")
        if start < end:
            memcpy(
                self.grow(other.text()[start:end]),
                other.sources + start,
                (end - start) * sizeof(Source),
            )
        return 0

    cdef int add(self, str text, Source source) except -1:
        cdef Source* sources = self.grow(text)
        cdef Py_ssize_t at
        for at in range(len(text)):
            sources[at] = source
        return 0

    cdef Source source(self, Py_ssize_t start, Py_ssize_t end) except *:
        if not 0 <= start <= end <= self.length:
            raise IndexError("an edit lies outside its text")
        if start < end:
            return Source(self.sources[start].start, self.sources[end - 1].end)
        if start:
            start = self.sources[start - 1].end
        elif self.length:
            start = self.sources[0].start
        return Source(start, start)

    def offsets(self):
        """The starts and the ends."""
        cdef array.array starts = array.clone(OFFSETS, self.length, False)
        cdef array.array ends = array.clone(OFFSETS, self.length, False)
        cdef Py_ssize_t at
        for at in range(self.length):
            starts.data.as_longlongs[at] = self.sources[at].start
            ends.data.as_longlongs[at] = self.sources[at].end
        return starts, ends

    cdef Sourced tidied(self, str tidy):
        """With the spaces of `tidy`, where some have been dropped or made plain."""
        cdef str text = self.text()
        if text == tidy:
            return self
        cdef Sourced made = Sourced.__new__(Sourced)
        cdef Source* sources = made.grow(tidy)
        cdef Py_ssize_t at = 0, done = 0, length = len(tidy)
        while done < length:
            while at < self.length and text[at].isspace():
                at += 1
            if at == self.length or (at == 0 and tidy[done] == " "):
                raise ValueError("tidying changed more than spaces")
            if tidy[done] == " ":
                sources[done] = self.sources[at - 1]
            else:
                sources[done] = self.sources[at]
                at += 1
            done += 1
        return made


cdef int flatten(replacement, list pieces) except -1:
    """Adds a replacement's default text, with None wherever later stages see a break."""
    if isinstance(replacement, str):
        pieces.append(replacement)
    elif isinstance(replacement, Readings):
        pieces.append(None)
        flatten(replacement.default, pieces)
        pieces.append(None)
    else:
        for part in replacement:
            flatten(part, pieces)
    return 0


cdef str default_text(replacement):
    if isinstance(replacement, str):
        return replacement
    cdef list pieces = []
    flatten(replacement, pieces)
    return "".join([piece for piece in pieces if piece is not None])


cdef list small_edits(str before, str after):
    """What a function of the whole text changed."""
    edits = []
    i = j = done = 0
    for run in re.finditer("[^C]+", align(before, after, Split.CHARACTERS)):
        i, j = i + run.start() - done, j + run.start() - done
        removed, added = len(run[0]) - run[0].count("I"), len(run[0]) - run[0].count("D")
        edits.append((i, i + removed, after[j:j + added]))
        i, j, done = i + removed, j + added, run.end()
    return edits


@cython.final
@cython.no_gc
cdef class WordChanges:
    """The changes to a word that starts at `first` in `text`, with offsets into the word."""

    cdef Trace word
    cdef Sourced text
    cdef Py_ssize_t first


@cython.final
@cython.no_gc
cdef class Trace:
    """A text as far as it is made. Its changes are placed only when they are asked for."""

    cdef readonly Sourced out
    cdef list changes

    def __cinit__(self):
        self.out, self.changes = Sourced.__new__(Sourced), []

    def __iter__(self):
        cdef list placed = []
        cdef WordChanges own
        cdef Change change
        for each in self.changes:
            if type(each) is Change:
                placed.append(each)
                continue
            own = each
            for change in own.word.changes:
                source = own.text.source(own.first + change.start, own.first + change.end)
                placed.append(change.moved(source.start, source.end))
        return iter(placed)

    cdef int paste(self, Trace word, Sourced text, Py_ssize_t first) except -1:
        """Adds the trace of a word that starts at `first` in `text`."""
        cdef Source* own = word.out.sources
        cdef Source* sources = self.out.grow(word.out.text())
        cdef WordChanges changes = WordChanges.__new__(WordChanges)
        cdef Py_ssize_t at
        for at in range(word.out.length):
            sources[at] = text.source(first + own[at].start, first + own[at].end)
        changes.word, changes.text, changes.first = word, text, first
        self.changes.append(changes)
        return 0

    def tidy(self, str tidy):
        self.out = self.out.tidied(tidy)

    def match(self, list matches):
        """Makes the edits of some matches."""
        cdef Sourced made = Sourced.__new__(Sourced)
        cdef Py_ssize_t start, end, done = 0
        for match in matches:
            start, end, wording, step = match.start, match.end, match.wording, match.step
            source = self.out.source(start, end)
            made.copy(self.out, done, start)
            made.add(wording, source)
            before = self.out.text()[start:end]
            self.changes.append(Change(step, source.start, source.end, before, wording, True))
            done = end
        made.copy(self.out, done, self.out.length)
        self.out = made


@cython.final
cdef class Tracer:
    """Runs stages one at a time. Those from `tail` on are run once for each distinct word."""

    cdef list stages
    cdef Py_ssize_t tail
    cdef dict words

    def __init__(self, engine):
        self.stages, self.tail, self.words = engine.stages, engine.tail, {}

    def trace(self, str text not None):
        cdef Trace trace = Trace.__new__(Trace)
        cdef Sourced part, whole = Sourced.original(text)
        cdef Py_ssize_t end, start = 0
        for each in text.split(BREAK):
            part, end = Sourced.__new__(Sourced), start + len(each)
            part.copy(whole, start, end)
            self.run(trace, part, 0, False)
            trace.out.copy(whole, end, min(end + 1, whole.length))
            start = end + 1
        return trace

    cdef int run(self, Trace trace, Sourced traced, Py_ssize_t first, bint in_word) except -1:
        cdef Py_ssize_t index, start, end, done
        cdef Sourced piece
        cdef list pieces
        cdef bint cut
        cdef str text = traced.text()
        for index in range(first, len(self.stages)):
            if index == self.tail and not in_word:
                return self.run_words(trace, traced)
            stage = self.stages[index]
            edits = stage.edits(text)
            if not edits:
                continue
            if isinstance(stage, TextStage):
                edits = small_edits(text, default_text(edits[0][2]))
            piece, done, cut = Sourced.__new__(Sourced), 0, False
            for start, end, replacement in edits:
                source = traced.source(start, end)
                before, after = text[start:end], default_text(replacement)
                trace.changes.append(Change(stage.step, source.start, source.end, before, after))
                piece.copy(traced, done, start)
                pieces = []
                flatten(replacement, pieces)
                for part in pieces:
                    if part is None:
                        self.run(trace, piece, index + 1, in_word)
                        piece, cut = Sourced.__new__(Sourced), True
                    else:
                        piece.add(part, source)
                done = end
            piece.copy(traced, done, traced.length)
            traced, text = piece, piece.text()
            if cut and not text:
                return 0
        return trace.out.copy(traced, 0, traced.length)

    cdef int run_words(self, Trace trace, Sourced traced) except -1:
        cdef str text = traced.text()
        cdef Py_ssize_t start, end = 0, done = 0
        cdef Trace word
        while end < traced.length:
            start = end
            while end < traced.length and not text[end].isspace():
                end += 1
            if start < end:
                word = self.word(text[start:end])
                if word is not None:
                    trace.out.copy(traced, done, start)
                    trace.paste(word, traced, start)
                    done = end
            end += 1
        return trace.out.copy(traced, done, traced.length)

    cdef Trace word(self, str text):
        """None for a word that stays as it is."""
        cdef Trace trace
        known = self.words.get(text, self)
        if known is not self:
            return known
        trace = Trace.__new__(Trace)
        self.run(trace, Sourced.original(text), self.tail, True)
        if not trace.changes:
            trace = None
        if len(text) <= LONGEST_KEPT_WORD:
            remember(self.words, text, trace)
        return trace
