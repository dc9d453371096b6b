from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef class Triggers:
    cdef unsigned char[::1] pages, sieve
    cdef uint64_t* masks
    cdef list classes
    cdef list met  # the characters that are known, in some runs
    cdef uint64_t letter
    cdef int word_sets
    cdef uint64_t add(self, members) except 0
    cdef uint8_t add_words(self, words) except 0
    cdef int learn(self, texts) except -1


cdef struct WordStart:
    int32_t at
    uint8_t sets  # the bits of the sets of words that it may be in


cdef class Scanned:
    cdef Triggers triggers
    cdef str text
    cdef int kind
    cdef void* data
    cdef Py_ssize_t length
    cdef uint64_t seen
    cdef WordStart* words
    cdef Py_ssize_t word_count, capacity
    cdef int find_words(self) except -1
    cdef int add_word(self, Py_ssize_t at, uint8_t sets) except -1


cdef Scanned scan(Triggers triggers, str text)
cdef Py_ssize_t next_with(Scanned text, uint64_t bits, Py_ssize_t at) noexcept
