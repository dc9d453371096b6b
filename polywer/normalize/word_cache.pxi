# What each distinct word became. Words lie end to end in one block, in the order in which they were
# first met, so the frequent ones share the processor's cache. A full cache starts again.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

cdef enum:
    LONGEST_CACHED_WORD = 24
    LONGEST_CACHED_RESULT = 255
    WORD_BUCKETS = 1 << 16
    BLOCK_CELLS = 1 << 21


# Followed by the result's code points, and then by the word's bytes as its text held them.
cdef struct Word:
    uint32_t next  # the cell of the bucket's next word, or 0
    uint32_t spans  # an index into the cache's spans, or 0
    uint16_t check  # more bits of the hash
    uint16_t length
    uint8_t kind
    uint8_t source_length
    uint8_t space_before
    uint8_t space_after


cdef inline uint64_t mix(uint64_t hashed, Py_UCS4 character) noexcept:
    return hashed * 33 + <uint64_t>character


cdef inline Py_UCS4* result_of(Word* word) noexcept:
    return <Py_UCS4*>(word + 1)


cdef inline Py_ssize_t bucket_of(uint64_t hashed) noexcept:
    return (hashed * 0x9e3779b97f4a7c15ULL) >> 48


@cython.final
cdef class WordCache:
    cdef uint32_t* buckets
    cdef uint32_t* cells
    cdef Py_ssize_t used
    cdef list spans

    def __cinit__(self):
        self.buckets = <uint32_t*>calloc(WORD_BUCKETS, sizeof(uint32_t))
        self.cells = <uint32_t*>malloc(BLOCK_CELLS * sizeof(uint32_t))
        if self.buckets == NULL or self.cells == NULL:
            raise MemoryError
        self.used = 1
        self.spans = [None]

    def __dealloc__(self):
        free(self.buckets)
        free(self.cells)

    cdef inline Word* find(
        self, uint64_t hashed, int kind, char* source, Py_ssize_t length
    ) noexcept:
        """The word, which is valid only until Python code next runs."""
        cdef uint32_t cell = self.buckets[bucket_of(hashed)]
        cdef Word* word
        while cell:
            word = <Word*>(self.cells + cell)
            if (
                word.check == <uint16_t>hashed
                and word.kind == kind
                and word.source_length == length
                and not memcmp(result_of(word) + word.length, source, length * kind)
            ):
                return word
            cell = word.next
        return NULL

    cdef inline int paste(self, Word* word, Writer out) except -1:
        cdef Py_ssize_t length = word.length
        cdef bint space_after = word.space_after
        out.space_due |= word.space_before
        if length:
            memcpy(out.extend(length, result_of(word)[0]), result_of(word), length * 4)
        if word.spans:
            out.add_spans(self.spans[word.spans], length)
        out.space_due |= space_after
        return 0

    cdef int keep(
        self, uint64_t hashed, int kind, char* source, Py_ssize_t length, Normalized piece
    ) except -1:
        cdef Py_ssize_t size = len(piece.text)
        cdef Py_ssize_t cells = sizeof(Word) // 4 + size + (length * kind + 3) // 4
        if size > LONGEST_CACHED_RESULT:
            return 0
        if self.used + cells > BLOCK_CELLS:
            memset(self.buckets, 0, WORD_BUCKETS * sizeof(uint32_t))
            self.used = 1
            del self.spans[1:]
            return 0
        cdef Word* word = <Word*>(self.cells + self.used)
        word[0] = Word(
            self.buckets[bucket_of(hashed)], 0, <uint16_t>hashed, size, kind, length,
            piece.space_before, piece.space_after,
        )
        if piece.spans:
            word.spans = len(self.spans)
            self.spans.append(piece.spans)
        PyUnicode_AsUCS4(piece.text, result_of(word), size, False)
        memcpy(result_of(word) + size, source, length * kind)
        self.buckets[bucket_of(hashed)] = self.used
        self.used += cells
        return 0
