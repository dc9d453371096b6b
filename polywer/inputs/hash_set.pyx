"""Remembers which ids have been seen, in a quarter of the memory that a set of hashes takes."""

from cpython cimport array

import array

cdef array.array NO_SLOTS = array.array("q")


cdef class HashSet:
    """A set of hashes, with open addressing. A slot that holds 0 is free."""

    cdef array.array slots
    cdef Py_ssize_t used

    def __init__(self):
        self.slots = array.clone(NO_SLOTS, 1024, zero=True)

    def __len__(self):
        return self.used

    def add(self, key):
        """Returns False if the key is a repeat or, very rarely, shares its hash with another."""
        if not insert(self.slots, hash(key) or 1):
            return False
        self.used += 1
        if 4 * self.used > 3 * len(self.slots):
            self.grow()
        return True

    cdef grow(self):
        cdef array.array old = self.slots
        cdef Py_ssize_t at
        self.slots = array.clone(NO_SLOTS, 2 * len(old), zero=True)
        for at in range(len(old)):
            if old.data.as_longlongs[at]:
                insert(self.slots, old.data.as_longlongs[at])


cdef bint insert(array.array slots, long long value):
    cdef size_t mask = len(slots) - 1
    cdef size_t at = <size_t>value & mask
    while slots.data.as_longlongs[at]:
        if slots.data.as_longlongs[at] == value:
            return False
        at = (at + 1) & mask
    slots.data.as_longlongs[at] = value
    return True
