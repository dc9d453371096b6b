from polywer_plugins.normalizers.numbers.text cimport Text


cdef class Node:
    cdef Node next
    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2
