cimport cython

from polywer.matching.side cimport Side


@cython.final
cdef class Match:
    cdef readonly Py_ssize_t reference_start, reference_end, start, end
    cdef readonly str step, wording
    cdef Py_ssize_t i0, i1, j0, j1, errors


@cython.final
cdef class Window:
    cdef Side left, right
    cdef bint by_word
    cdef Py_ssize_t i0, i1, j0, j1
    cdef list matches
    cdef dict paths

    cdef Match match(
        self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1, str step, str wording
    )
    cdef list gaps(self, list matches)
    cdef str path(self, tuple gap)
    cdef str whole_path(self)
    cdef Py_ssize_t errors(self, list matches) except -1
    cdef list with_match(self, Match new)
    cdef int take_best(self, list candidates) except -1


cdef object split_of(bint by_word)
cdef Py_ssize_t errors_in(str path) except -1
