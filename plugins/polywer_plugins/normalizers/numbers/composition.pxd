cdef class Composition:
    cdef list powers, power_names, multiples, joins
    cdef dict listed, joined
    cdef object lowest, end
    cdef bint varies
    cdef bint takes(self, number) except -1
    cdef Py_ssize_t largest_power(self, number) except -1
    cdef list irregular(self, head, rest)
    cdef str default(self, number, spell)
    cdef object every(self, number, spell)
