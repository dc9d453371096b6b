"""Edit distances for 64 rows at once (Myers 1999), and the rows and bounds that go with them.

A cell's cost is the number of edits on the way to it. Its diagonal is its column minus its row.
"""

from libc.stdint cimport uint64_t

from polywer.align.tokens cimport Symbol

ctypedef uint64_t Bits

cdef enum:
    BLOCK = 64  # rows, or columns in a chunk: a bit each
    BLOCKS = 4  # in a strip
    STRIP = BLOCKS * BLOCK


# Where costs go up and down by one along 64 columns of a row, the first in the top bit. Rises
# are kept inverted, which saves an operation.
cdef struct Chunk:
    Bits no_rise, fall
    Py_ssize_t cost  # before the first step


# Costs of real paths, exact on the cheapest. It holds chunks `first` to `last`. Of the last only
# the cost is set, and each column from there on costs one more.
cdef struct Row:
    Py_ssize_t index, first, last
    Chunk* chunks


# Each change of diagonal is an edit (Ukkonen 1985), so a cell leads to the goal within its cost
# only if cost - diagonal <= left and cost + diagonal <= right.
cdef struct Goal:
    Py_ssize_t left, right


cdef struct Band:
    Py_ssize_t low, high  # diagonals, inclusive


# How a block's new column differs from the one before, the first row in the lowest bit.
cdef struct Change:
    Bits no_rise, fall  # from the cell to the left
    Bits level  # with the cell diagonally before


cdef inline Change next_column(
    Bits equal, Bits* rise, Bits* fall, Bits top_no_rise, Bits top_fall
) noexcept nogil:
    """Move the block's downward rises and falls one column on, given the step along its top."""
    cdef Change change
    cdef Bits free = equal | fall[0], seeds = equal & rise[0]
    cdef Bits total = seeds + rise[0] + top_fall
    # A fall runs down the column as a carry runs up the sum.
    cdef Bits fall_above = total ^ (rise[0] ^ seeds)
    change.level = fall_above | free
    change.no_rise = (total | (rise[0] | free)) - fall[0]
    change.fall = rise[0] & (fall_above | equal)
    cdef Bits no_rise_above = 2 * change.no_rise + top_no_rise
    rise[0] = fall_above | (no_rise_above & ~free)
    fall[0] = free & ~no_rise_above
    return change


cdef inline void mark(Bits* masks, const Symbol* tokens, Py_ssize_t rows) noexcept nogil:
    """Make masks[symbol * BLOCKS + block] the rows of that block which hold the symbol."""
    cdef Py_ssize_t block, row
    cdef Bits bit
    for block in range((rows + BLOCK - 1) >> 6):
        bit = 1
        for row in range(block * BLOCK, min(rows, (block + 1) * BLOCK)):
            masks[<size_t>tokens[row] * BLOCKS + block] |= bit
            bit += bit


cdef inline void unmark(Bits* masks, const Symbol* tokens, Py_ssize_t rows) noexcept nogil:
    cdef Py_ssize_t block, row
    for block in range((rows + BLOCK - 1) >> 6):
        for row in range(block * BLOCK, min(rows, (block + 1) * BLOCK)):
            masks[<size_t>tokens[row] * BLOCKS + block] = 0


cdef inline Py_ssize_t popcount(Bits bits) noexcept nogil:
    bits -= (bits >> 1) & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL)
    return (((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline Py_ssize_t cost_at(const Row* row, Py_ssize_t column) noexcept nogil:
    cdef Py_ssize_t index = min(column >> 6, row.last)
    cdef const Chunk* chunk = &row.chunks[index - row.first]
    if index == row.last:
        return chunk.cost + column - index * BLOCK
    cdef Bits before = ~(~<Bits>0 >> (column & 63))
    return chunk.cost + popcount(~chunk.no_rise & before) - popcount(chunk.fall & before)


cdef inline Goal goal_at(Py_ssize_t row, Py_ssize_t column, Py_ssize_t cost) noexcept nogil:
    return Goal(left=cost - (column - row), right=cost + (column - row))
