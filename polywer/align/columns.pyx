"""Passes over a batch that, in Python, take nearly as long as aligning short pairs does."""

from cpython cimport array

from polywer.align.tokens cimport length_of

import array


def all_plain_str(list items not None):
    """Whether every item is a str, and none of a subclass."""
    for item in items:
        if type(item) is not str:
            return False
    return True


def total_length(list texts not None):
    cdef Py_ssize_t found = 0
    for text in texts:
        found += length_of(text)
    return found


def end_of_chunk(list references not None, list hypotheses not None, Py_ssize_t start, size):
    """The index after the pairs from `start` on that first hold `size` characters, or the end."""
    cdef Py_ssize_t end = start, left = size
    while end < len(references) and left > 0:
        left -= length_of(references[end]) + length_of(hypotheses[end])
        end += 1
    return end


def total(column):
    """sum(), quick for the arrays that count() gives."""
    if type(column) is not array.array or column.typecode != "q":
        return sum(column)
    cdef const long long* counts = (<array.array>column).data.as_longlongs
    cdef long long found = 0
    cdef Py_ssize_t index
    for index in range(len(column)):
        found += counts[index]
    return found
