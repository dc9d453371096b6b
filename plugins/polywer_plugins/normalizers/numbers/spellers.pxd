cdef class Spelling:
    cpdef str default(self, str digits)
