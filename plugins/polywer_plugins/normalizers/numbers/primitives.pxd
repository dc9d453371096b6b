from polywer_plugins.normalizers.numbers.notation cimport Notation
from polywer_plugins.normalizers.numbers.text cimport Text

ctypedef Py_ssize_t (*Read)(Notation, Text, Py_ssize_t) except -2


cdef Read reader_named(str name) except NULL
