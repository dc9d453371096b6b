from polywer_plugins.normalizers.numbers.notation cimport Notation
from polywer_plugins.normalizers.numbers.text cimport Text


cdef Py_ssize_t dictated_end(Notation notation, Text text, Py_ssize_t start) noexcept
