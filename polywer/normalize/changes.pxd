cdef class Change:
    cdef readonly str step, before, after
    cdef readonly Py_ssize_t start, end
    cdef readonly bint matched


cdef list small_edits(str before, str after)
