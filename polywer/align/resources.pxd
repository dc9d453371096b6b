"""Memory and Ctrl-C for code that runs without the GIL."""

from libc.stdint cimport int64_t


# Starts zeroed as a field of a cdef class, which frees `data` in its __dealloc__.
cdef struct Buffer:
    void* data
    size_t size


cdef int grow(Buffer* buffer, size_t size) except -1 nogil
cdef int check_signals() except -1 nogil


cdef inline void* reserve(Buffer* buffer, size_t size) except NULL nogil:
    """Room for `size` bytes. A buffer that has to grow comes back all zero."""
    if size >= buffer.size:
        grow(buffer, size)
    return buffer.data


cdef inline int count_work(int64_t* work, int64_t steps) except -1 nogil:
    """Count steps of about a nanosecond, and let Ctrl-C through some 30 times a second."""
    work[0] += steps
    if work[0] > 1 << 25:
        work[0] = 0
        check_signals()
    return 0
