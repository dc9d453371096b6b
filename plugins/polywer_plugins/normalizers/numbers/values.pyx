"""What the scanner reads from a text."""

cimport cython


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Value:
    """What one group of a form caught.

    digits: without grouping marks, and with "." for a decimal mark.
    entry: the table's entry, if it is a word or a sign.
    trimmed: the digits without the zeros that only pad their decimals, if there are any.
    """

    def __init__(self, str written, str digits=None, entry=None):
        self.written, self.digits, self.entry = written, digits, entry


cdef Value new_value(str written, str digits):
    cdef Value value = Value.__new__(Value)
    value.written, value.digits = written, digits
    return value
