# cython: boundscheck=False, wraparound=False
"""The loops of trace.py: they carry each character's source through a chain's edits."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memcpy

from polywer.normalize.rules import Readings
from polywer.normalize.stages import TextStage


cdef struct Source:
    Py_ssize_t start, end


@cython.final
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
    def original(str text):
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
            grown = PyMem_Realloc(self.sources, (2 * needed + 16) * sizeof(Source))
            if grown == NULL:
                raise MemoryError
            self.sources, self.capacity = <Source*>grown, 2 * needed + 16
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
        cdef Py_ssize_t at
        return (
            [self.sources[at].start for at in range(self.length)],
            [self.sources[at].end for at in range(self.length)],
        )

    def tidied(self, str tidy):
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

    def edited(self, list edits, list changes, change_type):
        """After (start, end, wording, step) edits that took the reference's wording."""
        cdef Sourced made = Sourced.__new__(Sourced)
        cdef Py_ssize_t start, end, done = 0
        for start, end, wording, step in edits:
            source = self.source(start, end)
            made.copy(self, done, start)
            made.add(wording, source)
            before = self.text()[start:end]
            changes.append(change_type(step, source.start, source.end, before, wording, True))
            done = end
        made.copy(self, done, self.length)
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


cpdef str default_text(replacement):
    if isinstance(replacement, str):
        return replacement
    cdef list pieces = []
    flatten(replacement, pieces)
    return "".join([piece for piece in pieces if piece is not None])


@cython.final
cdef class Tracer:
    """Runs stages one at a time. `small_edits(before, after)` splits up a rewritten text."""

    cdef list stages
    cdef object change_type, small_edits
    cdef readonly list changes
    cdef Sourced out

    def __init__(self, list stages, change_type, small_edits):
        self.stages, self.change_type, self.small_edits = stages, change_type, small_edits
        self.changes = []
        self.out = Sourced.__new__(Sourced)

    def finish(self, Sourced text not None):
        self.run(text, 0)
        return self.out

    cdef int run(self, Sourced traced, Py_ssize_t first) except -1:
        cdef Py_ssize_t index, start, end, done
        cdef Sourced piece
        cdef list pieces
        cdef bint cut
        cdef str text = traced.text()
        for index in range(first, len(self.stages)):
            stage = self.stages[index]
            edits = stage.edits(text)
            if not edits:
                continue
            if isinstance(stage, TextStage):
                edits = self.small_edits(text, default_text(edits[0][2]))
            piece, done, cut = Sourced.__new__(Sourced), 0, False
            for start, end, replacement in edits:
                source = traced.source(start, end)
                self.changes.append(tuple.__new__(self.change_type, (
                    stage.step, source.start, source.end, text[start:end],
                    default_text(replacement), False,
                )))
                piece.copy(traced, done, start)
                pieces = []
                flatten(replacement, pieces)
                for part in pieces:
                    if part is None:
                        self.run(piece, index + 1)
                        piece, cut = Sourced.__new__(Sourced), True
                    else:
                        piece.add(part, source)
                done = end
            piece.copy(traced, done, traced.length)
            traced, text = piece, piece.text()
            if cut and not text:
                return 0
        return self.out.copy(traced, 0, traced.length)
