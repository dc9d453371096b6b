# cython: cdivision=True, auto_pickle=False
"""Unit costs at any length: finds the rows of costs that the walk back needs, strip by strip.

A narrow beam finds some good path. Its cost bounds the band of the exact pass, which narrows as
the errors are spent. Time is about rows * edits / 128 block steps. Only some rows are saved; the
rest are found again on the way back, in a band that is thin because its goal is near.
"""

from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from polywer.align.myers cimport (
    BLOCK, BLOCKS, STRIP, Bits, Chunk, cost_at, goal_at, mark, ones, unmark
)
from polywer.align.resources cimport reserve, spend
from polywer.align.table cimport FEWEST_PARTS
from polywer.align.tokens cimport Symbol
from polywer.align.wave cimport Wave, cross_chunks

cdef enum:
    SAVED_CHUNKS = 1 << 17  # a level, unless that is too few for FEWEST_PARTS
    BEAM = 96  # diagonals either side of the best, while it follows a match
    BEAM_FROM = 4 * STRIP  # rows; with fewer, the beam costs more than it saves

cdef Chunk ORIGIN = Chunk(no_rise=0, fall=0, cost=0)
cdef Row TOP = Row(index=0, first=0, last=0, chunks=&ORIGIN)


cdef inline Goal cell(const Row* row, Py_ssize_t column) noexcept nogil:
    return goal_at(row.index, column, cost_at(row, column))


cdef Band band_towards(Goal goal, const Row* row, Py_ssize_t columns) noexcept nogil:
    """The diagonals that paths from this row to the goal can use.

    Along a row cost - diagonal never rises and cost + diagonal never falls, so the cells that can
    reach the goal are one stretch, whose ends a binary search finds.
    """
    cdef Py_ssize_t middle, first = row.first * BLOCK, last = columns, other = columns
    while first < other:
        middle = (first + other) >> 1
        if cell(row, middle).left <= goal.left:
            other = middle
        else:
            first = middle + 1
    while other < last:
        middle = (other + last + 1) >> 1
        if cell(row, middle).right <= goal.right:
            other = middle
        else:
            last = middle - 1
    return Band(
        low=first - row.index - ((goal.left - cell(row, first).left) >> 1),
        high=last - row.index + ((goal.right - cell(row, last).right) >> 1),
    )


cdef inline Row copy_row(Row row, Chunk* chunks) noexcept nogil:
    memcpy(chunks, row.chunks, (row.last - row.first + 1) * sizeof(Chunk))
    row.chunks = chunks
    return row


cdef class Bands:
    def __cinit__(self, WeightedTable table):
        self.table = table
        self.strips = Strips(table)

    def __dealloc__(self):
        free(self.chunks.data)
        for level in range(LEVELS):
            free(self.checkpoints[level].data)

    cdef int solve(self) except -1 nogil:
        """Put the best path for the table's pair, which has no empty side, in front of its path."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        self.strips.start()
        reserve(&self.chunks, ((columns >> 6) + 2) * sizeof(Chunk))
        if rows <= STRIP:
            return self.solve_one_strip()
        cdef Py_ssize_t bound = self.upper_bound() if rows >= BEAM_FROM else max(rows, columns)
        cdef Goal goal = goal_at(rows, columns, bound)
        return self.trace(TOP, (rows + STRIP - 1) // STRIP, &goal, 0)

    cdef int solve_one_strip(self) except -1 nogil:
        """Try a guessed bound. If it was too low, the cost found is a valid bound for a retry."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        cdef Py_ssize_t bound, cost = max(rows, columns)
        cdef Goal goal
        if rows > 2 * BLOCK:
            cost -= min(rows, columns) * 3 // 4
        while True:
            bound = cost
            goal = goal_at(rows, columns, bound)
            cost = self.strips.fill(&TOP, Band(-(goal.left >> 1), goal.right >> 1), columns)
            if cost <= bound:
                return self.strips.walk()

    cdef Py_ssize_t upper_bound(self) except -1 nogil:
        """The cost of a path found by following the cheapest cell of each strip."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        cdef Py_ssize_t index, column = 0, cost = 0, before, diagonal, reach = BEAM
        cdef Py_ssize_t bound = max(rows, columns)
        cdef Py_ssize_t widest = bound - min(rows, columns) * 7 // 8 + 2 * STRIP
        cdef Row row = copy_row(TOP, <Chunk*>self.chunks.data)
        while row.index + STRIP <= rows:
            diagonal = column - row.index
            self.sweep(&row, Band(low=diagonal - reach, high=diagonal + reach))
            before, cost = cost, rows + columns
            for index in range(row.first, min(row.last, columns >> 6) + 1):
                if row.chunks[index - row.first].cost <= cost:
                    column, cost = index * BLOCK, row.chunks[index - row.first].cost
            bound = min(bound, cost + max(rows - row.index, columns - column))
            if 2 * (cost - before) > STRIP:
                # The beam has lost the match, as where one side skips a passage, so widen it.
                reach = min(reach + reach // 4 + 2 * STRIP, widest)
            else:
                reach = max(reach // 2, <Py_ssize_t>BEAM)
        return min(bound, cost_at(&row, columns) + rows - row.index)

    cdef int trace(self, Row row, Py_ssize_t strips, Goal* goal, int level) except -1 nogil:
        """Walk back through this many strips to `row`, and move the goal to where the paths are."""
        cdef Py_ssize_t columns = self.strips.entries[0]
        cdef Band band = band_towards(goal[0], &row, columns)
        if strips == 1:
            self.strips.fill(&row, band, min(columns, row.index + STRIP + band.high))
            self.strips.walk()
            goal.left = cell(&row, self.strips.entries[self.strips.entry_count - 1]).left
            goal.right = cell(&row, self.strips.entries[0]).right
            return 0

        cdef Py_ssize_t width = (min(band.high - band.low + STRIP, columns) >> 6) + 3
        cdef Py_ssize_t parts = min(strips, max(<Py_ssize_t>FEWEST_PARTS, SAVED_CHUNKS // width))
        cdef Py_ssize_t part, _, height = (strips + parts - 1) // parts
        parts = (strips + height - 1) // height
        cdef Row* saved = <Row*>reserve(
            &self.checkpoints[level], parts * (sizeof(Row) + width * sizeof(Chunk))
        )
        cdef Chunk* room = <Chunk*>(saved + parts)
        cdef Band narrower
        saved[0] = row
        row = copy_row(row, <Chunk*>self.chunks.data + row.first)
        for part in range(1, parts):
            for _ in range(height):
                self.sweep(&row, band)
                narrower = band_towards(goal[0], &row, columns)
                band = Band(low=max(band.low, narrower.low), high=min(band.high, narrower.high))
            saved[part] = copy_row(row, room + part * width)
        for part in range(parts - 1, -1, -1):
            self.trace(saved[part], min(height, strips - part * height), goal, level + 1)
        return 0

    cdef int sweep(self, Row* row, Band band) except -1 nogil:
        """Move a row that is kept in self.chunks one whole strip down, within the band."""
        cdef const Symbol* reference = self.table.pair.reference + row.index
        cdef const Symbol* hypothesis = self.table.pair.hypothesis
        cdef Py_ssize_t columns = self.strips.entries[0]
        cdef Py_ssize_t first = max(min(row.index + band.low, columns) >> 6, row.first)
        cdef Py_ssize_t last = (min(row.index + STRIP + band.high, columns) + BLOCK - 1) >> 6
        last = max(last, first)
        cdef Chunk* chunks = <Chunk*>self.chunks.data
        cdef Py_ssize_t index, block, done, cost = cost_at(row, first * BLOCK) + STRIP
        cdef Symbol[BLOCK] padded  # the last columns; also what a block with no chunk works on
        cdef const Symbol* tokens[BLOCKS]
        cdef Wave wave
        memset(&wave, 0, sizeof(wave))
        memset(padded, 0, sizeof(padded))
        memcpy(padded, hypothesis + (columns & -BLOCK), (columns & 63) * sizeof(Symbol))
        for block in range(BLOCKS):
            tokens[block] = padded

        mark(self.strips.masks, reference, STRIP)
        for index in range(first, last + BLOCKS - 1):
            for block in range(BLOCKS - 1, 0, -1):
                tokens[block] = tokens[block - 1]
                wave.row_no_rise[block] = wave.row_no_rise[block - 1]
                wave.row_fall[block] = wave.row_fall[block - 1]
            tokens[0] = hypothesis + index * BLOCK if index < columns >> 6 else &padded[0]
            wave.row_no_rise[0] = chunks[index].no_rise if index < row.last else 0
            wave.row_fall[0] = chunks[index].fall if index < row.last else 0
            if index - first < BLOCKS:
                wave.rise[index - first], wave.fall[index - first] = ~<Bits>0, 0
            cross_chunks(&wave, self.strips.masks, tokens)
            done = index - (BLOCKS - 1)
            if done >= first:
                chunks[done] = Chunk(wave.row_no_rise[BLOCKS - 1], wave.row_fall[BLOCKS - 1], cost)
                cost += ones(~chunks[done].no_rise) - ones(chunks[done].fall)
        unmark(self.strips.masks, reference, STRIP)
        chunks[last].cost = cost
        row[0] = Row(index=row.index + STRIP, first=first, last=last, chunks=chunks + first)
        return spend(&self.table.work, (last - first + BLOCKS) * STRIP)
