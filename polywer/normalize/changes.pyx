"""The record of what each step did to a text. It is kept only when a report needs it."""

cimport cython

import re

from polywer.align import Split, align


@cython.final
@cython.no_gc
cdef class Change:
    """One edit by a step. `start` and `end` are offsets into the original text.

    matched: the edit took the reference's wording for a reading that both sides share.
    """

    def __init__(self, step, start, end, before, after, matched=False):
        self.step, self.start, self.end = step, start, end
        self.before, self.after, self.matched = before, after, matched

    def moved(self, start, end):
        return Change(self.step, start, end, self.before, self.after, self.matched)


cdef list small_edits(str before, str after):
    """The edits that turn one text into another, for a rule that rewrites a whole text."""
    edits = []
    i = j = done = 0
    for run in re.finditer("[^C]+", align(before, after, Split.CHARACTERS)):
        i, j = i + run.start() - done, j + run.start() - done
        removed, added = len(run[0]) - run[0].count("I"), len(run[0]) - run[0].count("D")
        edits.append((i, i + removed, after[j:j + added]))
        i, j, done = i + removed, j + added, run.end()
    return edits
