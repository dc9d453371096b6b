# cython: cdivision=True, auto_pickle=False
"""The weighted table, which defines the best alignment. The other kernels only narrow it down.

A cell holds the most that a path to it can gain, so gaps add nothing and a row never falls from
left to right. A cell outside its row's window keeps the score of its neighbour above or to the
left. That is the score of a real path, and so never wins a tie that the whole table would not.

Time is the area of the windows. A path is traced through a few levels of saved rows, so memory
is linear in the width.
"""

from libc.stdlib cimport free
from libc.string cimport memcpy

from polywer.align.resources cimport count_work, reserve
from polywer.align.tokens cimport Symbol

cdef enum:
    SAVED_CELLS = 1 << 19  # a level, unless that is too few for FEWEST_PARTS

# Under unit costs a score is (edits saved) * EDIT + hits.
cdef int64_t EDIT = <int64_t>1 << 32

UNIT_GAINS = Gains(hit=2 * EDIT + 1, substitution=EDIT)
SCLITE_GAINS = Gains(hit=3 + 3, substitution=3 + 3 - 4)


cdef class WeightedTable:
    def __dealloc__(self):
        free(self.scores.data)
        for level in range(LEVELS):
            free(self.checkpoints[level].data)

    cdef int solve(self, Box box) except -1 nogil:
        """Put the best path between the box's corners in front of self.path."""
        cdef int64_t* scores = <int64_t*>reserve(
            &self.scores, (self.pair.columns + 1) * sizeof(int64_t)
        )
        cdef int64_t best, hits
        scores[box.left] = 0
        if box.top == box.bottom:
            add_steps(&self.path, b"I", box.right - box.left)
        elif self.only_counts():
            best = scores[self.advance(box, box.left)]
            hits = best & (EDIT - 1)
            self.path.hits += hits
            self.path.substitutions += (best >> 32) - 2 * hits
        else:
            add_steps(&self.path, b"I", self.trace(box, box.left, 0) - box.left)
        return 0

    cdef bint only_counts(self) noexcept nogil:
        """Whether no path is wanted, and the counts follow from the last cell's score."""
        return self.path.steps == NULL and self.gains.substitution == EDIT

    cdef Window window(self, Py_ssize_t row, Box box) noexcept nogil:
        cdef Window window = Window(first=<int32_t>box.left, last=<int32_t>box.right)
        if self.windows != NULL:
            row >>= self.window_bits
            window.first = min(max(self.windows[row].first, window.first), window.last)
            window.last = max(min(self.windows[row].last, window.last), window.first)
        return window

    cdef bint may_pair(self, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
        return self.reference_times == NULL or (
            self.reference_times[row].start < self.hypothesis_times[column].end
            and self.hypothesis_times[column].start < self.reference_times[row].end
        )

    cdef Py_ssize_t advance(self, Box box, Py_ssize_t filled) except -1 nogil:
        """Move self.scores from the top row to the bottom one.

        The scores are written out as far as column `filled`, and level from there on. Gives the
        same column for the bottom row.
        """
        cdef int64_t* scores = <int64_t*>self.scores.data
        cdef const Symbol* hypothesis = self.pair.hypothesis
        cdef int64_t hit = self.gains.hit, substitution = self.gains.substitution
        cdef int64_t diagonal, above, best, gain
        cdef bint timed = self.reference_times != NULL
        cdef Py_ssize_t row, column
        cdef Symbol token
        cdef Window window
        for row in range(box.top, box.bottom):
            window = self.window(row, box)
            filled = extend(scores, filled, window.last)
            token = self.pair.reference[row]
            diagonal = best = scores[window.first]
            for column in range(window.first, window.last):
                gain = hit if hypothesis[column] == token else substitution
                if timed and not self.may_pair(row, column):
                    gain = 0
                above = scores[column + 1]
                best = max(best, max(above, diagonal + gain))
                scores[column + 1] = best
                diagonal = above
            count_work(&self.work, window.last - window.first + 8)
        return filled

    cdef Py_ssize_t trace(self, Box box, Py_ssize_t filled, int level) except -1 nogil:
        """Walk from the last corner to the top row, and give the column of arrival.

        self.scores holds the top row. The rows are cut into parts, and the scores at each cut
        are saved, from the first column of the window above the cut to the last of that below.
        """
        cdef int64_t* scores = <int64_t*>self.scores.data
        cdef Py_ssize_t row, part, width = 0, rows = box.bottom - box.top
        cdef Window window
        for row in range(box.top, box.bottom + 1):
            window = cut_window(self, row, box)
            width = max(width, window.last - window.first + 1)
        cdef Py_ssize_t parts = min(rows, max(<Py_ssize_t>FEWEST_PARTS, SAVED_CELLS // width))
        cdef Py_ssize_t height = (rows + parts - 1) // parts
        parts = (rows + height - 1) // height
        cdef int64_t* saved = <int64_t*>reserve(
            &self.checkpoints[level], (parts + 1) * width * sizeof(int64_t)
        )

        cdef Box inner = box
        inner.bottom = box.top
        for part in range(parts + 1):
            filled = self.advance(inner, filled)
            window = cut_window(self, inner.bottom, box)
            filled = extend(scores, filled, window.last)
            copy_scores(saved + part * width, scores + window.first, window.last - window.first + 1)
            inner.top, inner.bottom = inner.bottom, min(inner.bottom + height, box.bottom)

        cdef const int64_t* above  # both are indexed by column
        cdef const int64_t* below
        cdef int64_t needed
        cdef Py_ssize_t column = box.right
        for part in range(parts - 1, -1, -1):
            inner.top = box.top + part * height
            inner.bottom = min(inner.top + height, box.bottom)
            above = saved + part * width - cut_window(self, inner.top, box).first
            below = saved + (part + 1) * width - cut_window(self, inner.bottom, box).first
            window = self.window(inner.top, box)
            if height == 1:
                column = self.step_up(inner.top, column, window, above, below)
                continue
            inner.left, inner.right = min(window.first, column), column
            filled = min(window.last, column)
            if column < window.first:
                add_steps(&self.path, b"D", inner.bottom - inner.top)
                continue
            window = self.window(inner.bottom - 1, box)
            if column >= window.first:
                # Skip the columns from which even a run of hits could not reach the needed score.
                needed = below[min(column, window.last)]
                needed -= (inner.bottom - inner.top) * self.gains.hit
                while inner.left < filled and above[inner.left] < needed:
                    inner.left += 1
            copy_scores(scores + inner.left, above + inner.left, filled - inner.left + 1)
            column = self.trace(inner, filled, level + 1)
        return column

    cdef Py_ssize_t step_up(
        self, Py_ssize_t row, Py_ssize_t column, Window window,
        const int64_t* above, const int64_t* below,
    ) noexcept nogil:
        """The path rule: pair two tokens if that is best, else insert, else delete."""
        cdef bint equal
        if column > window.last:
            add_steps(&self.path, b"I", column - window.last)
            column = window.last
        while column > window.first:
            equal = self.pair.reference[row] == self.pair.hypothesis[column - 1]
            if self.may_pair(row, column - 1) and below[column] - above[column - 1] == (
                self.gains.hit if equal else self.gains.substitution
            ):
                add_steps(&self.path, b"C" if equal else b"S", 1)
                return column - 1
            if below[column] != below[column - 1]:
                break
            add_steps(&self.path, b"I", 1)
            column -= 1
        add_steps(&self.path, b"D", 1)
        return column


cdef inline Window cut_window(WeightedTable table, Py_ssize_t row, Box box) noexcept nogil:
    return Window(
        first=table.window(max(row - 1, box.top), box).first,
        last=table.window(min(row, box.bottom - 1), box).last,
    )


cdef inline Py_ssize_t extend(int64_t* scores, Py_ssize_t filled, Py_ssize_t last) noexcept nogil:
    cdef Py_ssize_t column
    cdef int64_t score = scores[filled]
    for column in range(filled, last):
        scores[column + 1] = score
    return max(filled, last)


cdef inline void copy_scores(int64_t* target, const int64_t* source, size_t cells) noexcept nogil:
    memcpy(target, source, cells * sizeof(int64_t))
