cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from polywer.normalize.triggers cimport Triggers


cdef struct Source:  # a stretch of the original text
    int32_t start, end


cdef enum:
    MOST_RUNS = 64


cdef struct Runs:
    Py_ssize_t count
    int32_t ends[MOST_RUNS]
    uint32_t hashes[MOST_RUNS]


cdef class Buffer:
    cdef Triggers triggers
    cdef Py_UCS4* characters
    cdef Py_ssize_t length, capacity
    cdef bint traced
    cdef Source* sources  # for each character, if it is traced
    cdef int32_t* flagged  # in a piece, the offsets of the characters that have a wanted bit
    cdef Py_ssize_t flagged_count
    cdef uint64_t classes  # all the bits of the characters that were added
    cdef int grow(self, Py_ssize_t more) except -1


@cython.final
cdef class Piece(Buffer):
    cdef uint64_t wanted  # the bits of the stages that are still to run
    cdef uint64_t seen  # those of them that its characters have
    cdef Py_ssize_t copied  # where in `flagged` the last copy from this piece ended
    cdef str string
    cdef list words
    cdef int add(self, str text, Source source) except -1
    cdef int copy(self, Piece other, Py_ssize_t start, Py_ssize_t end) except -1
    cdef void clear(self) noexcept
    cdef str text(self)
    cdef str cut(self, Py_ssize_t start, Py_ssize_t end)
    cdef list trigger_words(self)
    cdef void find_runs(self, Runs* runs, Py_ssize_t at, uint64_t bit, bint having) noexcept
    cdef Source source(self, Py_ssize_t start, Py_ssize_t end) noexcept


@cython.final
cdef class Writer(Buffer):
    cdef uint64_t unspaced  # the bits of the classes that have no space beside them
    cdef bint space_before, space_due
    cdef Source space_source
    cdef list spans, changes
    cdef int write(self, Piece piece, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int copy(self, Piece piece, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_spans(self, list spans, Py_ssize_t offset) except -1


cdef inline int reserve(Buffer buffer, Py_ssize_t more) except -1:
    """Leaves room for a space as well."""
    return buffer.grow(more) if buffer.length + more + 2 > buffer.capacity else 0


cdef inline void write_space(Writer out, Py_UCS4 following) noexcept:
    """Writes the space that is due, unless the text starts here or has no spaces here."""
    cdef uint64_t* masks = out.triggers.masks
    out.space_due = False
    if not out.length:
        out.space_before = True
    elif not (
        out.unspaced and (masks[out.characters[out.length - 1]] | masks[following]) & out.unspaced
    ):
        if out.traced:
            out.sources[out.length] = out.space_source
        out.characters[out.length] = 32
        out.classes |= masks[32]
        out.length += 1
