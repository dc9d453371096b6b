"""Memory for long texts. A few blocks are kept for reuse, as fresh pages cost more than a scan."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

cdef enum:
    SMALLEST_KEPT = 1 << 15  # bytes
    LARGEST_KEPT = 1 << 21
    MOST_KEPT = 8
    HEADER = 2  # a block's size lies before it, with padding that keeps it aligned

# The GIL guards these.
cdef Py_ssize_t* kept[MOST_KEPT]


cdef void* take_block(Py_ssize_t size) except NULL:
    cdef Py_ssize_t* block
    cdef int index
    if SMALLEST_KEPT <= size <= LARGEST_KEPT:
        for index in range(MOST_KEPT):
            if kept[index] != NULL:
                block, kept[index] = kept[index], NULL
                return block + HEADER
        # Any kept block can then serve any text. Pages that are never touched cost nothing.
        size = LARGEST_KEPT
    block = <Py_ssize_t*>PyMem_Malloc(size + HEADER * sizeof(Py_ssize_t))
    if block == NULL:
        raise MemoryError
    block[0] = size
    return block + HEADER


cdef void give_block(void* given) noexcept:
    if given == NULL:
        return
    cdef Py_ssize_t* block = <Py_ssize_t*>given - HEADER
    cdef int index
    for index in range(MOST_KEPT if block[0] == LARGEST_KEPT else 0):
        if kept[index] == NULL:
            kept[index] = block
            return
    PyMem_Free(block)
