# cython: boundscheck=False, wraparound=False
"""Chooses the bridges that leave a pair the fewest errors."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from polywer.normalize.bridges cimport COVERED, Side, find_bridges

from polywer.align import Split, align, choose_bridges, count

cdef enum:
    # Texts of up to this many tokens are settled in one window, so at the optimum.
    ONE_WINDOW = 200
    # A longer stretch with no run of hits is settled in steps, each of which looks further ahead.
    STRIDE = 150
    LOOKAHEAD = 150


@cython.final
@cython.no_gc
cdef class Matcher:
    cdef Side left, right
    cdef object split, join, blame
    cdef list chosen

    cdef list best(self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1):
        """The best bridges in a window, in order, each with its step."""
        PyErr_CheckSignals()
        found = find_bridges(self.left, self.right, i0, i1, j0, j1, self.join, self.blame)
        if not found:
            return []
        bridges = list(found)
        taken = choose_bridges(
            self.left.cut(i0, i1),
            self.right.cut(j0, j1),
            [(a - i0, b - i0, c - j0, d - j0) for a, b, c, d in bridges] if i0 or j0 else bridges,
            self.split,
        )
        return [(*bridges[index], found[bridges[index]]) for index in taken]

    cdef bint in_windows(self, Py_ssize_t margin) except -1:
        """Settles each stretch between runs of hits. Says whether any was too long for a window."""
        cdef bytes path = align(self.left.text, self.right.text, self.split).encode()
        cdef const char* steps = path
        cdef Py_ssize_t length = len(path), at = 0, i = 0, j = 0, first, i0, j0, hits
        cdef bint strode = False
        self.forget_agreed_spans(steps, length)
        while True:
            hits = 0
            while at < length and steps[at] == b"C":
                at, i, j, hits = at + 1, i + 1, j + 1, hits + 1
            if at == length:
                return strode
            first, i0, j0 = at, i, j
            while hits and (at - first < margin or self.in_span(i0, j0)):
                first, i0, j0, hits = first - 1, i0 - 1, j0 - 1, hits - 1
            hits = 0
            while at < length:
                if hits >= margin and not self.in_span(i, j) and all_hits(steps + at, margin):
                    break
                hits = hits + 1 if steps[at] == b"C" else 0
                i += steps[at] != b"I"
                j += steps[at] != b"D"
                at += 1
            if at - first <= STRIDE + LOOKAHEAD:
                self.chosen += self.best(i0, i, j0, j)
            else:
                self.in_strides(path[first:at], i0, j0)
                strode = True

    cdef void forget_agreed_spans(self, const char* steps, Py_ssize_t length) noexcept:
        """Leaves alone each span that is aligned with itself, which saves listing its wordings."""
        cdef Side left = self.left, right = self.right
        cdef Py_ssize_t at, i = 0, j = 0, a, b, tokens
        for at in range(length):
            a, b = left.first_span(left.starts[i]), right.first_span(right.starts[j])
            if a >= 0 and b >= 0 and left.laid[a].choice == right.laid[b].choice:
                tokens = left.token_at[left.laid[a].end] - i
                if left.laid[a].numeric and tokens > 0 and all_hits(steps + at, tokens):
                    left.forget(i, i + tokens)
                    right.forget(j, j + tokens)
            i += steps[at] != b"I"
            j += steps[at] != b"D"

    cdef int in_strides(self, bytes path, Py_ssize_t i, Py_ssize_t j) except -1:
        """Slides a window along a path from (i, j), and keeps the bridges in its first part."""
        cdef Py_ssize_t at, i0 = i, j0 = j, i1, j1
        for at in range(0, len(path), STRIDE):
            stride, window = path[at:at + STRIDE], path[at:at + STRIDE + LOOKAHEAD]
            i1 = i + len(window) - window.count(b"I")
            j1 = j + len(window) - window.count(b"D")
            # The true path may run beside the default one, so it is followed from the last bridge.
            i0, j0 = max(i0, i - LOOKAHEAD), max(j0, j - LOOKAHEAD)
            i += len(stride) - stride.count(b"I")
            j += len(stride) - stride.count(b"D")
            for bridge in self.best(i0, i1, j0, j1):
                if bridge[0] <= i and bridge[2] <= j:
                    self.chosen.append(bridge)
                    i0, j0 = bridge[1], bridge[3]
        return 0

    cdef bint in_span(self, Py_ssize_t i, Py_ssize_t j) noexcept:
        cdef Side left = self.left, right = self.right
        return (left.marks[left.starts[i]] | right.marks[right.starts[j]]) & COVERED


cdef bint all_hits(const char* steps, Py_ssize_t length) noexcept:
    cdef Py_ssize_t at
    for at in range(length):
        if steps[at] != b"C":
            return False
    return True


def rewrite(str reference, str hypothesis, list matches):
    """The hypothesis with each matched stretch as the reference has it. Spaces may be doubled."""
    cdef Py_ssize_t done = 0, start, end, source_start, source_end
    parts = []
    for source_start, source_end, start, end, _ in matches:
        parts.append(hypothesis[done:start])
        parts.append(reference[source_start:source_end])
        done = end
    parts.append(hypothesis[done:])
    return "".join(parts)


def find_matches(
    str reference not None, list reference_spans, str hypothesis not None, list hypothesis_spans,
    bint by_word, join, blame,
):
    """(reference start, end, hypothesis start, end, step) for each match, as offsets, in order."""
    cdef Matcher matcher = Matcher.__new__(Matcher)
    cdef Side left = Side.__new__(Side, reference, reference_spans, by_word, True)
    cdef Side right = Side.__new__(Side, hypothesis, hypothesis_spans, by_word, False)
    cdef Py_ssize_t i0, i1, j0, j1, start, end
    cdef bint strode = False
    matcher.left = left
    matcher.right = right
    matcher.split = WORDS if by_word else CHARACTERS
    matcher.join = join
    matcher.blame = blame
    if left.tokens <= ONE_WINDOW and right.tokens <= ONE_WINDOW:
        matcher.chosen = matcher.best(0, left.tokens, 0, right.tokens)
    else:
        matcher.chosen = []
        strode = matcher.in_windows(3 if by_word else 10)
    matches = []
    for i0, i1, j0, j1, step in matcher.chosen:
        start, end = left.starts[i0], left.end_of(i0, i1)
        if j0 == j1:
            # Text that the hypothesis left out brings its spaces with it.
            if start and reference[start - 1] == " ":
                start -= 1
            end = left.starts[i1]
        matches.append((start, end, right.starts[j0], right.end_of(j0, j1), step))
    if strode and matches:
        rewritten = rewrite(reference, hypothesis, matches)
        counts = count([reference, reference], [hypothesis, rewritten], matcher.split)
        before, after = map(
            sum, zip(counts["substitutions"], counts["deletions"], counts["insertions"])
        )
        if after > before:
            return []
    return matches


cdef object WORDS = Split.WORDS, CHARACTERS = Split.CHARACTERS_NO_SPACE
