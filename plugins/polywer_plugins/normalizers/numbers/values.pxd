cdef class Value:
    cdef readonly str written, digits, trimmed
    cdef readonly object entry


cdef Value new_value(str written, str digits)
