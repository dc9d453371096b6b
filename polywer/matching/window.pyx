"""A stretch of a pair that holds errors, and the matches that have been taken in it.

`i` and `j` count the tokens of the reference and of the hypothesis. A *gap* is the (i, i, j, j)
between two matches, where the defaults stand.
"""

cimport cython

from polywer.matching.side cimport end_of

from polywer.align import Split, align

cdef object WORDS = Split.WORDS, CHARACTERS = Split.CHARACTERS_NO_SPACE


cdef object split_of(bint by_word):
    return WORDS if by_word else CHARACTERS


cdef Py_ssize_t errors_in(str path) except -1:
    cdef Py_ssize_t errors = 0
    for step in path:
        errors += step != "C"
    return errors


@cython.final
@cython.no_gc
cdef class Match:
    """The hypothesis from `start` to `end` is scored as `wording`, by a rule of `step`.

    It faces the reference from `reference_start` to `reference_end`. For a shared reading, the
    wording is that text. `errors` counts those that are left between the two.
    """


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Window:
    cdef Match match(
        self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1, str step, str wording
    ):
        """A match of whole tokens. Without a wording, it takes the reference's."""
        cdef Match match = Match.__new__(Match)
        cdef Side left = self.left
        cdef Py_ssize_t start = left.starts[i0], end = end_of(left, i0, i1)
        match.i0, match.i1, match.j0, match.j1, match.step = i0, i1, j0, j1, step
        match.reference_start, match.reference_end = start, end
        match.start, match.end = self.right.starts[j0], end_of(self.right, j0, j1)
        if wording is not None:
            match.wording = wording
            match.errors = errors_in(align(left.cut(i0, i1), wording, split_of(self.by_word)))
        elif j0 < j1:
            match.wording = left.cut(i0, i1)
        elif self.by_word:
            match.wording = f" {left.cut(i0, i1)} "
        else:
            # Text that the hypothesis left out brings its spaces with it.
            if start and left.text[start - 1] == " ":
                start -= 1
            match.wording = left.text[start:left.starts[i1]]
        return match

    cdef list gaps(self, list matches):
        cdef Match match
        cdef Py_ssize_t i = self.i0, j = self.j0
        gaps = []
        for match in matches:
            gaps.append((i, match.i0, j, match.j0))
            i, j = match.i1, match.j1
        gaps.append((i, self.i1, j, self.j1))
        return gaps

    cdef str path(self, tuple gap):
        """The alignment of a gap: C, S, D and I."""
        self.paths = self.paths or {}
        path = self.paths.get(gap)
        if path is None:
            i0, i1, j0, j1 = gap
            reference, hypothesis = self.left.cut(i0, i1), self.right.cut(j0, j1)
            path = self.paths[gap] = align(reference, hypothesis, split_of(self.by_word))
        return path

    cdef str whole_path(self):
        """A match is a "d" for each token of the reference, and an "i" for each of the other."""
        cdef Match match
        gaps = self.gaps(self.matches)
        parts = [self.path(gaps[0])]
        for match, gap in zip(self.matches, gaps[1:]):
            steps = "d" * (match.i1 - match.i0) + "i" * (match.j1 - match.j0)
            parts += steps.upper() if match.errors else steps, self.path(gap)
        return "".join(parts)

    cdef Py_ssize_t errors(self, list matches) except -1:
        cdef Py_ssize_t errors = 0
        for gap in self.gaps(matches):
            errors += errors_in(self.path(gap))
        for match in matches:
            errors += (<Match>match).errors
        return errors

    cdef list with_match(self, Match new):
        """The matches with one more, and without those that it overlaps or crosses."""
        cdef Match old
        before, after = [], []
        for old in self.matches:
            if old.i1 <= new.i0 and old.j1 <= new.j0:
                before.append(old)
            elif old.i0 >= new.i1 and old.j0 >= new.j1:
                after.append(old)
        return [*before, new, *after]

    cdef int take_best(self, list candidates) except -1:
        """Takes the one match that removes the most errors, if any removes some."""
        cdef Match new
        cdef list matches, best = self.matches
        cdef Py_ssize_t errors, fewest = self.errors(best)
        for new in candidates:
            if new.i0 < self.i0 or new.i1 > self.i1 or new.j0 < self.j0 or new.j1 > self.j1:
                continue
            if new.end > self.right.next_break(new.start):
                continue
            if new.reference_end > self.left.next_break(new.reference_start):
                continue
            matches = self.with_match(new)
            errors = self.errors(matches)
            if errors < fewest:
                best, fewest = matches, errors
        self.matches = best
        return 0
