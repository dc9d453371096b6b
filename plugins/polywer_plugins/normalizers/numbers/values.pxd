cdef extern from "Python.h":
    object PyMethod_New(object function, object instance)


cdef class Value:
    cdef readonly str written, digits, trimmed
    cdef readonly object entry


cdef Value new_value(str written, str digits)


cdef inline object deferred(function, argument):
    """As `partial`, but one small object in place of three, for every number of a text has some."""
    return PyMethod_New(function, argument)
