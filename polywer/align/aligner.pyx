# cython: cdivision=True, auto_pickle=False
"""count() and align(): checks the input, lets go of the GIL and runs the kernels."""

cimport cython
from cpython cimport array
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from polywer.align.resources cimport spend
from polywer.align.table cimport Box, Path, Table, gains_of
from polywer.align.tokens cimport Encoder, Mode, Pair, frozen, mode_of

import array

from polywer.align.options import Costs


cdef extern from "Python.h" nogil:
    PyObject* PyList_GET_ITEM(PyObject*, Py_ssize_t)

cdef array.array COUNTS = array.array("q")


cdef int solve(Table table) except -1 nogil:
    return table.solve(Box(0, 0, table.pair.rows, table.pair.columns))


def count(references, hypotheses, split=None, costs=Costs.UNIT):
    cdef Mode mode = mode_of(split)
    cdef list left = [frozen(text, mode) for text in references]
    cdef list right = [frozen(text, mode) for text in hypotheses]
    cdef Py_ssize_t index, paired, size = len(left)
    if size != len(right):
        raise ValueError(f"{size} references but {len(right)} hypotheses")
    cdef array.array hits = array.clone(COUNTS, size, False)
    cdef array.array substitutions = array.clone(COUNTS, size, False)
    cdef array.array deletions = array.clone(COUNTS, size, False)
    cdef array.array insertions = array.clone(COUNTS, size, False)
    cdef Encoder encoder = Encoder()
    cdef Table table = Table()
    table.gains = gains_of(costs)
    with nogil:
        for index in range(size):
            encoder.encode(
                PyList_GET_ITEM(<PyObject*>left, index),
                PyList_GET_ITEM(<PyObject*>right, index),
                mode,
                &table.pair,
            )
            table.path = Path(0, 0, NULL)
            solve(table)
            paired = table.path.hits + table.path.substitutions
            hits.data.as_longlongs[index] = table.path.hits
            substitutions.data.as_longlongs[index] = table.path.substitutions
            deletions.data.as_longlongs[index] = table.pair.rows - paired
            insertions.data.as_longlongs[index] = table.pair.columns - paired
    return {
        "hits": hits,
        "substitutions": substitutions,
        "deletions": deletions,
        "insertions": insertions,
    }


def align(reference, hypothesis, split=None, costs=Costs.UNIT):
    cdef Mode mode = mode_of(split)
    reference, hypothesis = frozen(reference, mode), frozen(hypothesis, mode)
    cdef Encoder encoder = Encoder()
    cdef Table table = Table()
    table.gains = gains_of(costs)
    encoder.encode(<PyObject*>reference, <PyObject*>hypothesis, mode, &table.pair)
    cdef bytearray steps = bytearray(table.pair.rows + table.pair.columns)
    cdef char* end = <char*>steps + len(steps)
    table.path = Path(0, 0, end)
    with nogil:
        solve(table)
    return table.path.steps[:end - table.path.steps].decode("ascii")
