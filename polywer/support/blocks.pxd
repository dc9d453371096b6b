cdef void* take_block(Py_ssize_t size) except NULL
cdef void give_block(void* block) noexcept
