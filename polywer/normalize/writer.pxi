# The buffer in which a finished text is put together.

from cpython.mem cimport PyMem_Free, PyMem_Realloc

from polywer.normalize.strings cimport PyUnicode_AsUCS4, PyUnicode_FromKindAndData


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Writer:
    """Gathers finished text, with single spaces between its words and none at its ends."""

    cdef Py_UCS4* buffer
    cdef Py_ssize_t length, capacity
    cdef bint space_before, space_due
    cdef list spans
    cdef Triggers triggers
    cdef uint64_t unspaced

    def __dealloc__(self):
        PyMem_Free(self.buffer)

    cdef inline int reserve(self, Py_ssize_t more) except -1:
        cdef void* grown
        if self.length + more >= self.capacity:
            grown = PyMem_Realloc(self.buffer, (2 * (self.length + more) + 16) * sizeof(Py_UCS4))
            if grown == NULL:
                raise MemoryError
            self.buffer = <Py_UCS4*>grown
            self.capacity = 2 * (self.length + more) + 16
        return 0

    cdef inline void settle_space(self, Py_UCS4 following) noexcept:
        cdef uint64_t* masks = self.triggers.masks
        self.space_due = False
        if not self.length:
            self.space_before = True
        elif not (
            self.unspaced
            and (masks[self.buffer[self.length - 1]] | masks[following]) & self.unspaced
        ):
            self.buffer[self.length] = 32
            self.length += 1

    cdef int write(self, str text) except -1:
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef Py_ssize_t at
        cdef Py_UCS4 character
        self.reserve(len(text))
        for at in range(len(text)):
            character = PyUnicode_READ(kind, data, at)
            if is_space(character):
                self.space_due = True
                continue
            if self.space_due:
                self.settle_space(character)
            self.buffer[self.length] = character
            self.length += 1
        return 0

    cdef inline Py_UCS4* extend(self, Py_ssize_t length, Py_UCS4 first) except NULL:
        """Makes room for finished text, after any space that is due, and says where."""
        self.reserve(length)
        if self.space_due:
            self.settle_space(first)
        self.length += length
        return self.buffer + self.length - length

    cdef int add_spans(self, list spans, Py_ssize_t length) except -1:
        """Adds the spans of the last `length` characters."""
        cdef Py_ssize_t offset = self.length - length
        cdef Span span, moved
        self.spans = self.spans or []
        for span in spans:
            moved = new_span(span.start + offset, span.end + offset, span.readings, span.graphs)
            moved.numeric, moved.solid = span.numeric, span.solid
            self.spans.append(moved)
        return 0

    cdef int paste(self, Normalized piece) except -1:
        cdef Py_ssize_t length = len(piece.text)
        self.space_due |= piece.space_before
        if length:
            PyUnicode_AsUCS4(piece.text, self.extend(length, piece.text[0]), length, False)
        if piece.spans:
            self.add_spans(piece.spans, length)
        self.space_due |= piece.space_after
        return 0

    cdef Normalized close(self):
        cdef Normalized done = Normalized.__new__(Normalized)
        done.text = PyUnicode_FromKindAndData(4, self.buffer, self.length) if self.length else ""
        done.spans = self.spans
        done.space_before = self.space_before
        done.space_after = self.space_due
        return done
