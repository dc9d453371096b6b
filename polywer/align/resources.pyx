from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport calloc, free


cdef int grow(Buffer* buffer, size_t size) except -1 nogil:
    size = max(size + 1, 2 * buffer.size)
    free(buffer.data)
    buffer.data = calloc(size, 1)
    if buffer.data == NULL:
        buffer.size = 0
        with gil:
            raise MemoryError(f"the aligner could not get {size} bytes")
    buffer.size = size
    return 0


cdef int check_signals() except -1 nogil:
    with gil:
        return PyErr_CheckSignals()
