cdef class Phrase:
    cdef bint say(self, dict values, list said, bint in_parts) except -1
    cpdef object every(self, dict values)
