# cython: cdivision=True, auto_pickle=False
"""Alignment in which only tokens that overlap in time may pair up."""

from cpython cimport array
from cpython.object cimport PyObject
from libc.math cimport INFINITY, isnan

from polywer.align.table cimport UNIT_GAINS, Box, Interval, Path, WeightedTable, Window
from polywer.align.tokens cimport LISTS, Encoder, frozen

import array

from polywer.errors import InputError


def align_timed(reference, hypothesis, reference_times, hypothesis_times):
    """Aligns two lists of tokens, pairing only tokens that overlap in time.

    The path has the fewest edits, then the most hits. Tokens need not be in time order, but if they
    are, the time taken is linear in the number of overlapping pairs.

    Args:
        reference, hypothesis: lists of str tokens.
        reference_times, hypothesis_times: a (start, end) for each token. A hit or substitution
            needs each of its tokens to start before the other ends.

    Returns:
        A letter for each step, as `align` gives.

    Raises:
        InputError: if a side has more or fewer times than tokens, or a time is NaN.
    """
    reference, hypothesis = frozen(reference, LISTS), frozen(hypothesis, LISTS)
    cdef Py_ssize_t rows = len(reference), columns = len(hypothesis)
    cdef array.array row_times = intervals(reference_times, rows, "reference")
    cdef array.array column_times = intervals(hypothesis_times, columns, "hypothesis")
    cdef array.array bounds = array.clone(row_times, rows, False)
    cdef bytearray windows = bytearray(rows * sizeof(Window))
    cdef bytearray room = bytearray(rows + columns)
    cdef char* end = <char*>room + rows + columns
    cdef Encoder encoder = Encoder()
    cdef WeightedTable table = WeightedTable()
    encoder.encode(<PyObject*>reference, <PyObject*>hypothesis, LISTS, False, &table.pair)
    table.gains = UNIT_GAINS
    table.reference_times = <Interval*>row_times.data.as_voidptr
    table.hypothesis_times = <Interval*>column_times.data.as_voidptr
    table.windows = <Window*><char*>windows
    table.path = Path(hits=0, substitutions=0, steps=end)
    with nogil:
        find_windows(table, <Window*>table.windows, bounds.data.as_doubles)
        table.solve(Box(top=0, left=0, bottom=rows, right=columns))
    return table.path.steps[:end - table.path.steps].decode("ascii")


cdef array.array intervals(times, Py_ssize_t tokens, str side):
    cdef tuple given = tuple(times)
    if len(given) != tokens:
        raise InputError(f"the {side} has {tokens} tokens but {len(given)} times")
    cdef array.array numbers = array.clone(array.array("d"), 2 * tokens, False)
    cdef Interval* found = <Interval*>numbers.data.as_voidptr
    cdef Py_ssize_t index
    for index in range(tokens):
        found[index].start, found[index].end = given[index]
        if isnan(found[index].start) or isnan(found[index].end):
            raise InputError(f"a time of {side} token {index} is not a number")
    return numbers


cdef void find_windows(WeightedTable table, Window* windows, double* bounds) noexcept nogil:
    """Leave out the first columns while they end before all rows from here on start, and the last
    columns while they start after all rows up to here end. `bounds` is room for a time a row.
    """
    cdef Py_ssize_t row, column = 0, rows = table.pair.rows, columns = table.pair.columns
    cdef double earliest = INFINITY, latest = -INFINITY
    for row in range(rows - 1, -1, -1):
        earliest = min(earliest, table.reference_times[row].start)
        bounds[row] = earliest
    for row in range(rows):
        while column < columns and table.hypothesis_times[column].end <= bounds[row]:
            column += 1
        windows[row].first = <int>column
        latest = max(latest, table.reference_times[row].end)
        bounds[row] = latest
    column = columns
    for row in range(rows - 1, -1, -1):
        while column and table.hypothesis_times[column - 1].start >= bounds[row]:
            column -= 1
        windows[row].last = <int>column
