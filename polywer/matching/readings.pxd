cimport cython


cdef class Either:
    cdef readonly tuple options


cdef class Loose:
    cdef readonly object wording


@cython.final
cdef class Numeral:
    cdef readonly str value
    cdef readonly object wording


@cython.final
cdef class AnyWords:
    cdef readonly Py_ssize_t most, characters_per_word


cdef class Readings:
    cdef readonly object default, others
    cdef readonly bint numeric, reference_only
    cdef readonly str value, digits


cdef str default_text(replacement)
