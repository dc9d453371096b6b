cdef class Composition:
    cdef list powers, multiples, joins
    cdef dict listed, joined
    cdef object lowest, end, count_endings, joined_endings
    cdef bint varies, rest_first
    cdef bint takes(self, number) except -1
    cdef Py_ssize_t largest_power(self, number) except -1
    cdef list irregular(self, head, rest)
    cdef str default(self, number, spell)
    cdef object every(self, number, spell)
