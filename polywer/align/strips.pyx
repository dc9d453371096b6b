# cython: cdivision=True, auto_pickle=False
"""Follows all the paths of fewest edits back from the last cell, a strip of rows at a time.

Where two tokens are equal the path rule pairs them, so in real text the paths mostly run as one.
They part only around errors, in islands, and only those go to the weighted table.
"""

from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from polywer.align.myers cimport (
    BLOCK, STRIP, Change, Chunk, cost_at, mark, next_column, popcount, unmark
)
from polywer.align.resources cimport count_work, reserve
from polywer.align.table cimport Box, add_steps
from polywer.align.tokens cimport Symbol

# A step along a row, as a byte. Zero is a rise.
cdef enum:
    NO_RISE = 1
    FALL = 2


cdef inline void unpack(
    const Row* row, Py_ssize_t first, Py_ssize_t last, uint8_t* steps
) noexcept nogil:
    cdef Py_ssize_t column
    cdef const Chunk* chunk
    cdef int bit
    for column in range(first, min(last, row.last * BLOCK)):
        chunk, bit = &row.chunks[(column >> 6) - row.first], 63 - (column & 63)
        steps[column] = ((chunk.no_rise >> bit) & 1) * NO_RISE + ((chunk.fall >> bit) & 1) * FALL


cdef inline Py_ssize_t fill_block(
    Block block, const Bits* masks, const Symbol* hypothesis, uint8_t* steps, Py_ssize_t* most_hits
) noexcept nogil:
    """Record the block's moves, and give the change in cost down its last column.

    Without `most_hits`, the steps along its top are replaced by those along its bottom. The last
    block of a strip has no use for that, and finds its longest common subsequence (Hyyrö 2004).
    """
    cdef Bits equal, rise = ~<Bits>0, fall = 0, unmatched = rise
    cdef Bits rows = rise >> (BLOCK - block.rows)
    cdef Py_ssize_t column
    cdef Change change
    for column in range(block.first, block.last):
        equal = masks[<size_t>hypothesis[column] * BLOCKS]
        change = next_column(equal, &rise, &fall, steps[column] & NO_RISE, steps[column] >> 1)
        block.moves[column - block.first] = Moves(equal, change.level, change.no_rise, rise)
        if most_hits == NULL:
            steps[column] = (change.no_rise >> 63) * NO_RISE + (change.fall >> 63) * FALL
        else:
            unmatched = (unmatched + (unmatched & equal)) | (unmatched & ~equal)
    if most_hits != NULL:
        most_hits[0] = block.top + popcount(~unmatched & rows)
    return popcount(rise & rows) - popcount(fall & rows)


cdef inline Py_ssize_t add_exit(int32_t* exits, Py_ssize_t count, Py_ssize_t column) noexcept nogil:
    if count and exits[count - 1] == column:
        return count
    exits[count] = <int32_t>column
    return count + 1


cdef class Strips:
    def __cinit__(self, WeightedTable table):
        self.table = table

    def __dealloc__(self):
        free(self.mask_room.data)
        free(self.moves.data)
        free(self.steps.data)
        free(self.crossings.data)
        free(self.windows.data)

    cdef int start(self) except -1 nogil:
        """Start the walk at the last cell of the table's pair."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        # All zero between strips.
        self.masks = <Bits*>reserve(
            &self.mask_room, self.table.pair.symbols * BLOCKS * sizeof(Bits)
        )
        reserve(&self.steps, columns)
        self.entries = <int32_t*>reserve(&self.crossings, 2 * (columns + 1) * sizeof(int32_t))
        self.exits = self.entries + columns + 1
        self.entries[0], self.entry_count = <int32_t>columns, 1
        self.table.windows = <Window*>reserve(&self.windows, ((rows >> 6) + 1) * sizeof(Window))
        self.table.window_bits = 6
        self.bottom, self.right, self.has_hit = rows, columns, False
        return 0

    cdef Py_ssize_t fill(self, const Row* row, Band band, Py_ssize_t right) except -1 nogil:
        """Find the moves in the strip below `row`, within the band and up to column `right`.

        Gives the cost of the last cell that it filled.
        """
        cdef const Symbol* tokens = self.table.pair.reference + row.index
        cdef const Symbol* hypothesis = self.table.pair.hypothesis
        cdef Py_ssize_t rows = min(<Py_ssize_t>STRIP, self.table.pair.rows - row.index)
        cdef Py_ssize_t cells = 0, bottom = row.index
        cdef Block* block
        cdef int index
        self.block_count = <int>((rows + BLOCK - 1) >> 6)
        for index in range(self.block_count):
            block = &self.blocks[index]
            block.top, block.rows = bottom, min(<Py_ssize_t>BLOCK, rows - index * BLOCK)
            bottom += block.rows
            block.first = min(max(block.top + band.low, row.first * BLOCK), right)
            block.last = max(min(bottom + band.high, right), block.first)
            cells += block.last - block.first

        cdef Moves* moves = <Moves*>reserve(&self.moves, cells * sizeof(Moves))
        cdef uint8_t* steps = <uint8_t*>self.steps.data
        cdef Py_ssize_t first = self.blocks[0].first, last = self.blocks[0].last
        cdef Py_ssize_t cost = cost_at(row, last)
        memset(steps + first, 0, right - first)
        unpack(row, first, last, steps)
        mark(self.masks, tokens, rows)
        for index in range(self.block_count):
            block = &self.blocks[index]
            block.moves = moves
            moves += block.last - block.first
            cost += block.last - last  # past the block above, each column is a rise
            last = block.last
            if index < self.block_count - 1:
                cost += fill_block(block[0], self.masks + index, hypothesis, steps, NULL)
            else:
                cost += fill_block(block[0], self.masks + index, hypothesis, steps, &self.most_hits)
        unmark(self.masks, tokens, rows)
        count_work(&self.table.work, 8 * cells)
        return cost

    cdef int walk(self) except -1 nogil:
        """Go back through the strip that was filled last."""
        cdef int index
        for index in range(self.block_count - 1, -1, -1):
            self.walk_block(&self.blocks[index])
        if self.blocks[0].top == 0:
            self.close_island(0, 0)
        return 0

    cdef int walk_block(self, const Block* block) except -1 nogil:
        """Follow the paths leftwards from their entries in the bottom row to exits in the top."""
        cdef Window* window = <Window*>self.windows.data + (block.top >> 6)
        cdef const int32_t* entry = self.entries
        cdef const int32_t* no_entry = entry + self.entry_count
        cdef Py_ssize_t row, hits, exit_count = 0, column = entry[0]
        cdef Bits grown, paired, cells = 0  # on the paths, in this column
        cdef const Moves* here
        cdef Moves moves
        window.first, window.last = 0, entry[0]

        while cells or entry != no_entry:
            if not cells:
                column = entry[0]
            if entry != no_entry and entry[0] == column:
                cells |= <Bits>1 << (block.rows - 1)
                entry += 1
            if column == block.first:
                exit_count = add_exit(self.exits, exit_count, column)
                break
            here = block.moves + column - block.first - 1
            moves = here[0]

            if cells & moves.equal and not cells & (cells - 1) and entry == no_entry:
                if not exit_count:
                    # Every path goes through this one cell, and on along a run of hits.
                    row = block.top + popcount(cells - 1) + 1
                    self.close_island(row, column)
                    hits = 0
                    while column - hits > block.first and cells & here[-hits].equal:
                        cells >>= 1
                        hits += 1
                    add_steps(&self.table.path, b"C", hits)
                    column -= hits
                    self.bottom, self.right, self.has_hit = row - hits, column, False
                    if not cells:
                        exit_count = add_exit(self.exits, exit_count, column)
                        break
                    continue

            grown = cells
            moves.deletion &= ~moves.equal
            while grown:
                grown = (grown & moves.deletion) >> 1
                cells |= grown
            paired = cells & (~moves.level | moves.equal)
            self.has_hit |= (cells & moves.equal) != 0
            if cells & moves.deletion & 1:
                exit_count = add_exit(self.exits, exit_count, column)
            column -= 1
            if paired & 1:
                exit_count = add_exit(self.exits, exit_count, column)
            cells = (paired >> 1) | (cells & ~moves.no_rise & ~moves.equal)

        self.entries, self.exits, self.entry_count = self.exits, self.entries, exit_count
        window.first = self.entries[exit_count - 1]
        return 0

    cdef inline int close_island(self, Py_ssize_t top, Py_ssize_t left) except -1 nogil:
        cdef Py_ssize_t rows = self.bottom - top, columns = self.right - left
        if self.has_hit:
            return self.table.solve(Box(top=top, left=left, bottom=self.bottom, right=self.right))
        add_steps(&self.table.path, b"S", min(rows, columns))
        add_steps(&self.table.path, b"D", max(rows - columns, 0))
        add_steps(&self.table.path, b"I", max(columns - rows, 0))
        return 0
