from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef enum:
    # A set of places is the bits of an int64_t. A character has the bit of the place before it.
    TRIGGER = 20
    FURTHEST = 40  # the most characters in sight from the trigger on
    UNSURE = -1  # every place


# The text around one trigger.
cdef struct Sight:
    int kind
    void* data
    Py_ssize_t length
    Py_ssize_t origin  # the offset in the text of place 0
    uint64_t serial
    int64_t hidden  # the characters that are out of sight
    int64_t read  # those that have been looked at, and GUESSED


cdef class Outline:
    cdef readonly bint exact
    cdef Item head
    cdef int64_t walk(self, Sight* sight, int64_t places) except -2


cdef class Item(Outline):
    cdef Py_UCS4 literal
    cdef object match
    cdef uint32_t* known
    cdef bint backward
    cdef int takes(self, Py_UCS4 character) except -1


cdef Sight sight_of(str text, Py_ssize_t trigger) noexcept
cdef Sight sight_of_opening(str opening) noexcept
cdef object foresee(Outline outline, Sight* sight, str text)
