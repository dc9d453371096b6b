from polywer.align.myers cimport BLOCKS, Bits
from polywer.align.tokens cimport Symbol


# The blocks of a strip, each a chunk behind the one above so that none waits for another. Fields
# are arrays so that a compiler can do the blocks side by side in vector registers.
cdef struct Wave:
    Bits[BLOCKS] rise, fall  # down the column reached
    Bits[BLOCKS] row_no_rise, row_fall  # along the chunk's top, and afterwards its bottom


cdef void cross_chunks(Wave* state, const Bits* masks, const Symbol** tokens) noexcept nogil
