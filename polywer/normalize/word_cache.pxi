# What each distinct word became. Words lie end to end in one block, in the order in which they were
# first met, so the frequent ones share the processor's cache. A full cache starts again.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

cdef enum:
    LONGEST_CACHED_WORD = 24
    # Words up to this long are compared and copied as one block of this size. A loop over their
    # own length would cost a mispredicted branch for most words.
    SHORT_WORD = 12
    LONGEST_CACHED_RESULT = 255
    WORD_BUCKETS = 1 << 16
    BLOCK_CELLS = 1 << 21
    FIRST_CELL = 2  # 0 stands for no word, and even cells keep a word aligned


cdef uint32_t ONES_THEN_ZEROS[2 * SHORT_WORD]
memset(ONES_THEN_ZEROS, 0xFF, SHORT_WORD * sizeof(uint32_t))


# Followed by the word's code points, and then by the result's unless they are the same.
cdef struct Word:
    uint64_t classes  # of the result
    uint32_t next  # the cell of the bucket's next word, or 0
    uint32_t spans  # an index into the cache's spans, or 0
    uint16_t check  # more bits of the hash
    uint8_t length, result_length
    uint8_t changed, space_before, space_after


cdef inline Py_ssize_t bucket_of(uint32_t hashed) noexcept:
    return (hashed * 0x9e3779b1U) >> 16


cdef inline bint same_word(const uint32_t* one, const uint32_t* other, int length) noexcept:
    if length > SHORT_WORD:
        return not memcmp(one, other, length * sizeof(uint32_t))
    cdef const uint32_t* within = &ONES_THEN_ZEROS[SHORT_WORD - length]
    cdef uint32_t differences = 0
    for at in range(SHORT_WORD):
        differences |= (one[at] ^ other[at]) & within[at]
    return not differences


@cython.final
cdef class WordCache:
    cdef uint32_t* buckets
    cdef uint32_t* cells
    cdef Py_ssize_t used
    cdef list spans
    cdef uint32_t preloaded  # never read; it keeps the compiler from dropping `preload`

    def __cinit__(self):
        self.buckets = <uint32_t*>calloc(WORD_BUCKETS, sizeof(uint32_t))
        self.cells = <uint32_t*>malloc((BLOCK_CELLS + SHORT_WORD) * sizeof(uint32_t))
        if self.buckets == NULL or self.cells == NULL:
            raise MemoryError
        self.cells[0], self.used = 0, FIRST_CELL
        self.spans = [None]

    def __dealloc__(self):
        free(self.buckets)
        free(self.cells)

    cdef inline void preload(self, Runs* runs) noexcept:
        """Reads where some words would lie. The processor can wait for all these reads at once."""
        cdef Py_ssize_t index
        cdef uint32_t read = 0
        for index in range(runs.count):
            read ^= self.cells[self.buckets[bucket_of(runs.hashes[index])]]
        self.preloaded = read

    cdef inline Word* find(self, uint32_t hashed, Py_UCS4* text, Py_ssize_t length) noexcept:
        """The word, which is valid only until Python code next runs."""
        cdef uint32_t cell = self.buckets[bucket_of(hashed)]
        cdef Word* word
        while cell:
            word = <Word*>(self.cells + cell)
            if word.check == <uint16_t>hashed and word.length == length:
                if same_word(<uint32_t*>(word + 1), <uint32_t*>text, length):
                    return word
            cell = word.next
        return NULL

    cdef inline int paste(self, Word* word, Writer out) except -1:
        cdef Py_ssize_t length = word.result_length
        cdef Py_UCS4* result = <Py_UCS4*>(word + 1) + word.length * word.changed
        out.space_due |= word.space_before
        out.classes |= word.classes
        if length:
            reserve(out, length + SHORT_WORD)
            if out.space_due:
                write_space(out, result[0])
            memcpy(out.characters + out.length, result, SHORT_WORD * sizeof(Py_UCS4))
            if length > SHORT_WORD:
                memcpy(out.characters + out.length, result, length * sizeof(Py_UCS4))
            out.length += length
        out.space_due |= word.space_after
        if word.spans:
            out.add_spans(self.spans[word.spans], out.length - length)
        return 0

    cdef Word* keep(
        self, uint32_t hashed, Py_UCS4* text, Py_ssize_t length, Writer result
    ) except? NULL:
        """Adds a word, unless its result is too long."""
        cdef bint changed = result.length != length or result.space_before or result.space_due or (
            bool(result.spans) or memcmp(text, result.characters, length * sizeof(Py_UCS4))
        )
        cdef Py_ssize_t cells = sizeof(Word) // 4 + length + (result.length if changed else 0)
        if result.length > LONGEST_CACHED_RESULT:
            return NULL
        if self.used + cells > BLOCK_CELLS:
            memset(self.buckets, 0, WORD_BUCKETS * sizeof(uint32_t))
            self.used = FIRST_CELL
            del self.spans[1:]
            return NULL
        cdef Word* word = <Word*>(self.cells + self.used)
        word[0] = Word(
            result.classes, 0, len(self.spans) if result.spans else 0,
            <uint16_t>hashed, length, result.length,
            changed != 0, result.space_before, result.space_due,
        )
        if result.spans:
            self.spans.append(result.spans)
        memcpy(word + 1, text, length * sizeof(Py_UCS4))
        if changed and result.length:
            memcpy(<Py_UCS4*>(word + 1) + length, result.characters, result.length * 4)
        # It goes last in its bucket, since the words that were met earlier are more frequent.
        cdef uint32_t* link = &self.buckets[bucket_of(hashed)]
        while link[0]:
            link = &(<Word*>(self.cells + link[0])).next
        link[0] = self.used
        self.used += cells + cells % 2
        return word
