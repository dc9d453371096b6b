from libc.stdint cimport uint64_t

from polywer.matching.bridges cimport Walk
from polywer.matching.side cimport Side
from polywer.matching.window cimport Window


cdef int match_alike(Window window, str step, find, uint64_t* masks, uint64_t wanted) except -1
cdef int match_empty_spans(Window window, Walk walk) except -1
cdef list find_conflicts(Side left, Side right, const char* path, Py_ssize_t i, Py_ssize_t j)
cdef int expose_conflicts(Window window, list bridges) except -1
