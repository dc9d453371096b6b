cdef class Change:
    cdef readonly str step, before, after
    cdef readonly Py_ssize_t start, end
    cdef readonly bint matched
    cpdef Change moved(self, Py_ssize_t start, Py_ssize_t end)
