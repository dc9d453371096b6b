# cython: cdivision=True, auto_pickle=False
"""count() and align(): check the input, release the GIL and pick the kernel for each pair."""

cimport cython
from cpython cimport array
from cpython.object cimport PyObject

from polywer.align.bands cimport Bands
from polywer.align.myers cimport BLOCK, Goal, goal_at
from polywer.align.resources cimport count_work
from polywer.align.table cimport (
    SCLITE_GAINS, UNIT_GAINS, Box, Path, WeightedTable, Window, add_steps
)
from polywer.align.tokens cimport (
    Encoder, Mode, Pair, all_frozen, equal_before, equal_from, frozen, mode_of
)

import array

from polywer.align.options import Costs
from polywer.errors import InputError


cdef extern from "Python.h" nogil:
    PyObject* PyList_GET_ITEM(PyObject*, Py_ssize_t)

cdef enum:
    SMALL_TABLE = 36  # cells; up to here, filling them all is the quickest
    SMALL_SCLITE_TABLE = 1 << 14
    KEPT_BYTES = 1 << 19  # of symbols; an aligner that has seen more is not kept for reuse

cdef array.array COUNTS = array.array("q")
cdef object UNIT = Costs.UNIT

# One idle aligner is kept for reuse, since allocating it is most of a small call's time.
cdef list spare = []


@cython.final
cdef class Aligner:
    cdef Encoder encoder
    cdef WeightedTable table
    cdef Bands bands
    cdef bint sclite
    cdef Py_ssize_t rows, columns

    def __cinit__(self):
        self.encoder = Encoder()
        self.table = WeightedTable()
        self.bands = Bands(self.table)

    cdef int load(
        self, PyObject* reference, PyObject* hypothesis, Mode mode, bint only_counts
    ) except -1 nogil:
        cdef Pair* pair = &self.table.pair
        self.encoder.encode(reference, hypothesis, mode, only_counts, pair)
        self.rows, self.columns = pair.rows + pair.trimmed, pair.columns + pair.trimmed
        return count_work(&self.table.work, 32 + 8 * (self.rows + self.columns))

    cdef int solve(self, char* end_of_steps) except -1 nogil:
        """Leave the loaded pair's alignment in the table's path."""
        cdef Pair* pair = &self.table.pair
        cdef Path* path = &self.table.path
        path.hits, path.substitutions, path.steps = pair.trimmed, 0, end_of_steps
        if end_of_steps == NULL and not (pair.rows and pair.columns):
            return 0
        add_steps(path, b"C", trim_end(pair))
        if end_of_steps == NULL:
            # Trimming the start too keeps the counts, but could move a gap in the path.
            path.hits += trim_start(pair)
        cdef long long cells = <long long>pair.rows * pair.columns
        self.table.windows = NULL
        self.table.gains = UNIT_GAINS
        if not self.sclite and cells > SMALL_TABLE:
            return self.bands.solve()
        if self.sclite:
            if cells > SMALL_SCLITE_TABLE:
                self.narrow_for_sclite()
            self.table.gains = SCLITE_GAINS
        return self.table.solve(Box(top=0, left=0, bottom=pair.rows, right=pair.columns))

    cdef int narrow_for_sclite(self) except -1 nogil:
        """Bound the band by what the unit-cost path would cost under sclite's costs."""
        cdef Py_ssize_t rows = self.table.pair.rows, columns = self.table.pair.columns
        cdef Path wanted = self.table.path
        self.table.path = Path(hits=0, substitutions=0, steps=NULL)
        self.bands.solve()
        cdef Py_ssize_t block, most_gaps = rows + columns - (
            self.table.path.hits * SCLITE_GAINS.hit
            + self.table.path.substitutions * SCLITE_GAINS.substitution
        ) * 2 // SCLITE_GAINS.hit
        self.table.path = wanted
        cdef Goal goal = goal_at(rows, columns, most_gaps)
        cdef Window* windows = <Window*>self.table.windows  # one a block, as the strips left them
        for block in range((rows + BLOCK - 1) // BLOCK):
            windows[block].first = <int>(block * BLOCK - goal.left // 2)
            windows[block].last = <int>((block + 1) * BLOCK + goal.right // 2)
        return 0


cdef inline Py_ssize_t trim_end(Pair* pair) noexcept nogil:
    cdef Py_ssize_t run = equal_before(
        pair.reference + pair.rows, pair.hypothesis + pair.columns, min(pair.rows, pair.columns)
    )
    pair.rows -= run
    pair.columns -= run
    return run


cdef inline Py_ssize_t trim_start(Pair* pair) noexcept nogil:
    cdef Py_ssize_t run = equal_from(pair.reference, pair.hypothesis, min(pair.rows, pair.columns))
    pair.reference += run
    pair.hypothesis += run
    pair.rows -= run
    pair.columns -= run
    return run


cdef Aligner borrow(costs):
    cdef Aligner aligner = spare.pop() if spare else Aligner()
    aligner.sclite = costs is not UNIT and Costs(costs) is Costs.SCLITE
    return aligner


cdef give_back(Aligner aligner):
    """Keep an aligner for reuse. Not after an interrupted call, which leaves its masks dirty."""
    if not spare and aligner.encoder.symbols.size + aligner.encoder.text.size < KEPT_BYTES:
        spare.append(aligner)


def count(references, hypotheses, split=None, costs=UNIT):
    """Counts the hits and errors of many pairs, without keeping their alignments.

    Args:
        references, hypotheses: a text for each pair: a str with `split`, else a list of str tokens.
        split: how to cut each str into tokens.
        costs: which alignment is the best. The default has the fewest edits, then the most hits.

    Returns:
        "hits", "substitutions", "deletions" and "insertions", each an array with a number a pair.

    Raises:
        InputError: if the sides differ in length, or a text has over 2**29 characters or tokens.
        TypeError: if a text is not of the type that `split` calls for.
    """
    cdef Mode mode = mode_of(split)
    if isinstance(references, str) or isinstance(hypotheses, str):
        raise TypeError("count() takes two lists of texts, not a str")
    cdef list left = all_frozen(references, mode), right = all_frozen(hypotheses, mode)
    cdef Py_ssize_t index, size = len(left)
    if size != len(right):
        raise InputError(f"{size} references but {len(right)} hypotheses")
    cdef array.array hits = array.clone(COUNTS, size, False)
    cdef array.array substitutions = array.clone(COUNTS, size, False)
    cdef array.array deletions = array.clone(COUNTS, size, False)
    cdef array.array insertions = array.clone(COUNTS, size, False)
    cdef Aligner aligner = borrow(costs)
    cdef const Path* path = &aligner.table.path
    with nogil:
        for index in range(size):
            aligner.load(
                PyList_GET_ITEM(<PyObject*>left, index),
                PyList_GET_ITEM(<PyObject*>right, index),
                mode,
                True,
            )
            aligner.solve(NULL)
            hits.data.as_longlongs[index] = path.hits
            substitutions.data.as_longlongs[index] = path.substitutions
            deletions.data.as_longlongs[index] = aligner.rows - path.hits - path.substitutions
            insertions.data.as_longlongs[index] = aligner.columns - path.hits - path.substitutions
    give_back(aligner)
    return {
        "hits": hits,
        "substitutions": substitutions,
        "deletions": deletions,
        "insertions": insertions,
    }


def align(reference, hypothesis, split=None, costs=UNIT):
    """Aligns one pair exactly, in memory that is linear in its length.

    Args:
        reference, hypothesis: a str with `split`, else a list of str tokens.
        split: how to cut each str into tokens.
        costs: which alignment is the best. The default has the fewest edits, then the most hits.

    Returns:
        A letter for each step: C (hit), S (substitution), D (deletion) or I (insertion).

    Raises:
        InputError: if a text has over 2**29 characters or tokens.
        TypeError: if a text is not of the type that `split` calls for.
    """
    cdef Mode mode = mode_of(split)
    reference, hypothesis = frozen(reference, mode), frozen(hypothesis, mode)
    cdef Aligner aligner = borrow(costs)
    aligner.load(<PyObject*>reference, <PyObject*>hypothesis, mode, False)
    cdef bytearray room = bytearray(aligner.rows + aligner.columns)
    cdef char* end = <char*>room + len(room)
    with nogil:
        aligner.solve(end)
    steps = aligner.table.path.steps[:end - aligner.table.path.steps].decode("ascii")
    give_back(aligner)
    return steps
