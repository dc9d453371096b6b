"""Memory for texts. A few blocks are kept for reuse, as a fresh one costs more than a scan."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

cdef enum:
    # The two sizes that are kept, in bytes. Pages that are never touched cost nothing.
    SMALL = 1 << 14
    LARGE = 1 << 21
    MOST_KEPT = 8
    HEADER = 2  # a block's size lies before it, with padding that keeps it aligned

# The small blocks and the large ones. The GIL guards them.
cdef Py_ssize_t* kept[2][MOST_KEPT]
cdef int kept_count[2]


cdef void* take_block(Py_ssize_t size) except NULL:
    cdef int is_large = size > SMALL
    if size <= LARGE:
        if kept_count[is_large]:
            kept_count[is_large] -= 1
            return kept[is_large][kept_count[is_large]] + HEADER
        size = LARGE if is_large else SMALL
    cdef Py_ssize_t* block = <Py_ssize_t*>PyMem_Malloc(size + HEADER * sizeof(Py_ssize_t))
    if block == NULL:
        raise MemoryError
    block[0] = size
    return block + HEADER


cdef void give_block(void* given) noexcept:
    if given == NULL:
        return
    cdef Py_ssize_t* block = <Py_ssize_t*>given - HEADER
    cdef int is_large = block[0] > SMALL
    if block[0] <= LARGE and kept_count[is_large] < MOST_KEPT:
        kept[is_large][kept_count[is_large]] = block
        kept_count[is_large] += 1
    else:
        PyMem_Free(block)
