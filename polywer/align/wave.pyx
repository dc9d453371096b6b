"""The inner loop of long alignments.

It has a module to itself so that it cannot be inlined, after which GCC no longer vectorizes it.
"""

from polywer.align.myers cimport BLOCK, Change, next_column


cdef void cross_chunks(Wave* state, const Bits* masks, const Symbol** tokens) noexcept nogil:
    cdef Wave wave = state[0]
    cdef Change change
    cdef Py_ssize_t column, block
    for column in range(BLOCK):
        for block in range(BLOCKS):
            change = next_column(
                masks[<size_t>tokens[block][column] * BLOCKS + block],
                &wave.rise[block],
                &wave.fall[block],
                wave.row_no_rise[block] >> 63,
                wave.row_fall[block] >> 63,
            )
            wave.row_no_rise[block] = (wave.row_no_rise[block] << 1) | (change.no_rise >> 63)
            wave.row_fall[block] = (wave.row_fall[block] << 1) | (change.fall >> 63)
    state[0] = wave
