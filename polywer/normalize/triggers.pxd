cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from *:
    # Every character that has been met has this bit, so it wakes a rule that is always run.
    const uint64_t KNOWN "(1ULL << 63)"
    const uint64_t TWO_SPACES "(1ULL << 62)"
    const uint64_t WHITE_SPACE "(1ULL << 61)"

cdef enum:
    SIEVE_BITS = 18


@cython.final
cdef class Triggers:
    cdef unsigned char[::1] pages
    cdef uint64_t* masks
    cdef dict bits
    cdef list classes  # for each bit, a set of the characters that have it, and patterns for more
    cdef list met  # the characters that are known, in some runs
    cdef uint64_t letter
    cdef uint8_t sieve[1 << SIEVE_BITS - 3]
    cdef uint64_t add(self, members) except 0
    cdef uint64_t add_any(self, frozenset sources) except 0
    cdef uint64_t add_own(self, list classes) except 0
    cdef int add_words(self, words) except -1
    cdef int learn(self, texts) except -1


cdef inline uint32_t hash_on(uint32_t hashed, Py_UCS4 character) noexcept:
    return hashed * 33 + <uint32_t>character


cdef inline uint32_t sieve_slot(uint32_t hashed) noexcept:
    return (hashed * 0x9e3779b1U) >> (32 - SIEVE_BITS)


@cython.final
cdef class Follower:
    cdef str source
    cdef uint32_t answers[4096]  # by code point: the code point plus 1, doubled, plus the answer
    cdef bint stands_at(self, const Py_UCS4* text, Py_ssize_t at, Py_ssize_t length) except -1
