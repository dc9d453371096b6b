# cython: cdivision=True, auto_pickle=False
"""Unit costs at any length: finds the rows of costs that the walk back needs, strip by strip.

A narrow beam finds some good path. Its cost bounds the band of the main pass, which narrows as
the errors are spent. Only some rows are saved; the rest are found again on the way back, in a band
that is thin because its goal is near.

Most of the band is there only to show that no better path lies far from the beam's. Unrelated text
costs so much that a sample of the strips shows this. So in the other strips the main pass compares
tokens only near the beam, and takes the rest for hits, which needs no work. That can only lower
costs. If the walk back, which compares every token, finds a path that is as cheap, then it has
found all the best paths. If not, the pass is run again on every strip.
"""

from libc.stdlib cimport free
from libc.string cimport memcpy

from polywer.align.beam cimport BEAM, LOST, band_to_compare, choose_samples, too_cheap
from polywer.align.myers cimport (
    BLOCK, BLOCKS, STRIP, Bits, Change, Chunk, cost_at, goal_at, mark, next_column, popcount, unmark
)
from polywer.align.resources cimport count_work, reserve
from polywer.align.table cimport FEWEST_PARTS, Path
from polywer.align.tokens cimport Symbol

cdef enum:
    SAVED_CHUNKS = 1 << 17  # a level, unless that is too few for FEWEST_PARTS
    BEAM_FROM = 4 * STRIP  # rows; with fewer, the beam costs more than it saves

cdef Chunk RISING = Chunk(no_rise=0, fall=0, cost=0)
cdef Chunk FALLING = Chunk(no_rise=~<Bits>0, fall=~<Bits>0, cost=0)
cdef Row TOP = Row(index=0, first=0, last=0, chunks=&RISING)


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


cdef inline Py_ssize_t chunk_before(Py_ssize_t column, Py_ssize_t columns) noexcept nogil:
    return min(column, columns) >> 6


cdef inline Py_ssize_t chunk_after(Py_ssize_t column, Py_ssize_t columns) noexcept nogil:
    return (min(column, columns) + BLOCK - 1) >> 6


cdef inline Row copy_row(Row row, Chunk* chunks) noexcept nogil:
    memcpy(chunks, row.chunks, (row.last - row.first + 1) * sizeof(Chunk))
    row.chunks = chunks
    return row


cdef inline void cross_chunks(
    Chunk* chunks, const Bits* masks, const Symbol* tokens, Py_ssize_t columns, int blocks
) noexcept nogil:
    """Replace the left and top edges of a rectangle, `blocks` high, by its bottom and right.

    The chunks run up the left edge and along the top, and afterwards along the bottom and up the
    right edge. Each stays on its diagonals, so a rectangle of nothing but hits would change none.
    """
    cdef Bits[BLOCKS] rise, fall
    cdef Bits row_no_rise, row_fall
    cdef Change change
    cdef Py_ssize_t block, column, width
    for block in range(blocks):
        rise[block] = chunks[blocks - 1 - block].fall
        fall[block] = ~chunks[blocks - 1 - block].no_rise
    while columns > 0:
        width = min(columns, <Py_ssize_t>BLOCK)
        row_no_rise, row_fall = chunks[blocks].no_rise, chunks[blocks].fall
        for column in range(width):
            change.no_rise, change.fall = row_no_rise, row_fall
            for block in range(blocks):
                change = next_column(
                    masks[<size_t>tokens[column] * BLOCKS + block],
                    &rise[block],
                    &fall[block],
                    change.no_rise >> 63,
                    change.fall >> 63,
                )
            row_no_rise = 2 * row_no_rise + (change.no_rise >> 63)
            row_fall = 2 * row_fall + (change.fall >> 63)
        chunks.no_rise, chunks.fall = row_no_rise << (BLOCK - width), row_fall << (BLOCK - width)
        chunks += 1
        tokens += BLOCK
        columns -= BLOCK
    for block in range(blocks):
        chunks[blocks - 1 - block].fall = rise[block]
        chunks[blocks - 1 - block].no_rise = ~fall[block]


cdef class Bands:
    def __cinit__(self, WeightedTable table):
        self.table = table
        self.strips = Strips(table)

    def __dealloc__(self):
        free(self.chunks.data)
        free(self.waypoint_room.data)
        for level in range(LEVELS):
            free(self.checkpoints[level].data)

    cdef int solve(self) except -1 nogil:
        """Put the best path for the table's pair, which has no empty side, in front of its path."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        self.strips.start()
        if rows <= STRIP:
            return self.solve_one_strip()
        reserve(&self.chunks, ((rows >> 6) + (columns >> 6) + 2) * sizeof(Chunk))
        cdef Py_ssize_t strips = (rows + STRIP - 1) // STRIP, bound = max(rows, columns)
        cdef Path path = self.table.path
        cdef Goal goal
        if rows >= BEAM_FROM:
            bound = self.follow_beam()
            goal = goal_at(rows, columns, bound)
            if self.trace(TOP, strips, &goal, 0):
                return 0
            # The samples were too few, so start again without them.
            self.table.path = path
            self.strips.start()
        self.waypoints = NULL
        goal = goal_at(rows, columns, bound)
        self.trace(TOP, strips, &goal, 0)
        return 0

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
                break
        # No path of this cost has fewer hits, so if none can have more, the counts are known.
        cdef Py_ssize_t hits = max(rows, columns) - cost
        if self.table.path.steps != NULL or hits < self.strips.most_hits:
            return self.strips.walk()
        self.table.path.hits += hits
        self.table.path.substitutions += min(rows, columns) - hits
        return 0

    cdef Py_ssize_t follow_beam(self) except -1 nogil:
        """Follow the cheapest cell of each strip. Sets the waypoints, and gives a path's cost."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        cdef Py_ssize_t index, column = 0, cost = 0, reach = BEAM, bound = max(rows, columns)
        cdef Py_ssize_t widest = bound - min(rows, columns) * 7 // 8 + 2 * STRIP
        cdef Py_ssize_t count = rows // STRIP + 1
        cdef Row row = self.load(TOP)
        cdef Band band
        cdef Waypoint* point = <Waypoint*>reserve(&self.waypoint_room, count * sizeof(Waypoint))
        self.waypoints = point
        point[0] = Waypoint(diagonal=0, cost=0, edits=0, sampled=False)
        while row.index + STRIP <= rows:
            band = Band(low=point.diagonal - reach, high=point.diagonal + reach)
            self.sweep(&row, band, band)
            cost = rows + columns
            for index in range(row.first, min(row.last, columns >> 6) + 1):
                if row.chunks[index - row.first].cost <= cost:
                    column, cost = index * BLOCK, row.chunks[index - row.first].cost
            bound = min(bound, cost + max(rows - row.index, columns - column))
            point.edits = cost - point.cost
            if point.edits > LOST:
                # One side may have skipped a passage, so look further.
                reach = min(reach + reach // 4 + 2 * STRIP, widest)
            else:
                reach = max(reach // 2, <Py_ssize_t>BEAM)
            point += 1
            point[0] = Waypoint(diagonal=column - row.index, cost=cost, edits=0, sampled=False)
        cost = cost_at(&row, columns) + rows - row.index
        point.edits, point.sampled = cost - point.cost, True
        choose_samples(self.waypoints, count, 1)
        choose_samples(point, count, -1)
        return min(bound, cost)

    cdef int trace(self, Row row, Py_ssize_t strips, Goal* goal, int level) except -1 nogil:
        """Walk back through this many strips to `row`, and move the goal to where the paths are.

        Gives false, and stops, if the goal's cost counted on hits that are not there.
        """
        cdef Py_ssize_t columns = self.strips.entries[0]
        cdef Band band = band_towards(goal[0], &row, columns)
        cdef Py_ssize_t bottom, cost
        if strips == 1:
            bottom = min(row.index + STRIP, self.table.pair.rows)
            cost = self.strips.fill(&row, band, columns)
            if goal_at(bottom, columns, cost).right > goal.right:
                return False
            self.strips.walk()
            goal.left = cell(&row, self.strips.entries[self.strips.entry_count - 1]).left
            goal.right = cell(&row, self.strips.entries[0]).right
            return True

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
        row = self.load(row)
        for part in range(1, parts):
            for _ in range(height):
                if not self.advance(&row, band):
                    return False
                narrower = band_towards(goal[0], &row, columns)
                band = Band(low=max(band.low, narrower.low), high=min(band.high, narrower.high))
            saved[part] = copy_row(row, room + part * width)
        for part in range(parts - 1, -1, -1):
            if not self.trace(saved[part], min(height, strips - part * height), goal, level + 1):
                return False
        return True

    cdef int advance(self, Row* row, Band band) except -1 nogil:
        """Take the main pass one strip down. Gives false if it is of no use to go on."""
        if self.waypoints == NULL:
            self.sweep(row, band, band)
            return True
        cdef const Waypoint* point = self.waypoints + row.index // STRIP
        self.sweep(row, band, band_to_compare(point, band))
        return not too_cheap(point + 1, row)

    cdef Row load(self, Row row) noexcept nogil:
        """Copy a row to where `sweep` can move it, which takes room on its left for each strip."""
        return copy_row(row, <Chunk*>self.chunks.data + (self.table.pair.rows >> 6) + row.first)

    cdef int sweep(self, Row* row, Band band, Band compared) except -1 nogil:
        """Move a row one whole strip down within `band`. Cells outside `compared` count as hits."""
        if compared.high - compared.low > 4 * STRIP:
            return self.sweep_blocks(row, band, compared, BLOCKS)
        # Two rectangles are slower for each cell than one, but fit a narrow band more closely.
        self.sweep_blocks(row, band, compared, BLOCKS // 2)
        return self.sweep_blocks(row, band, compared, BLOCKS // 2)

    cdef inline int sweep_blocks(
        self, Row* row, Band band, Band compared, int blocks
    ) except -1 nogil:
        cdef Py_ssize_t height = blocks * BLOCK
        cdef const Symbol* reference = self.table.pair.reference + row.index
        cdef Py_ssize_t columns = self.strips.entries[0]
        cdef Py_ssize_t first = max(chunk_before(row.index + band.low, columns), row.first)
        cdef Py_ssize_t last = max(chunk_after(row.index + height + band.high, columns), first)
        cdef Py_ssize_t start = max(chunk_before(row.index + compared.low, columns), first)
        start = min(start, last)
        cdef Py_ssize_t end = min(chunk_after(row.index + height + compared.high, columns), last)
        cdef Py_ssize_t index, cost = cost_at(row, first * BLOCK) + height
        cdef Chunk* above = row.chunks - row.first  # both are indexed by column // BLOCK
        cdef Chunk* below = above - blocks
        for index in range(max(row.last, first), last):
            above[index] = RISING
        for index in range(first, first + blocks):
            below[index] = FALLING  # the rectangle's left edge, upwards

        mark(self.strips.masks, reference, height)
        cross_chunks(
            below + start,
            self.strips.masks,
            self.table.pair.hypothesis + start * BLOCK,
            min(end * BLOCK, columns) - start * BLOCK,
            blocks,
        )
        unmark(self.strips.masks, reference, height)
        for index in range(first, last):
            below[index].cost = cost
            cost += popcount(~below[index].no_rise) - popcount(below[index].fall)
        below[last].cost = cost
        row[0] = Row(index=row.index + height, first=first, last=last, chunks=below + first)
        return count_work(&self.table.work, (last - first + blocks) * height)
