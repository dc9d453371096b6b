# cython: boundscheck=False, wraparound=False
"""Aligns a pair's defaults, and chooses the matches that leave it the fewest errors."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from polywer.matching.dictation cimport DigitWords
from polywer.matching.repairs cimport (
    expose_conflicts, find_conflicts, match_alike, match_empty_spans,
)
from polywer.matching.side cimport (
    AFTER_EMPTY, COVERED, HOLDS_DIGITS, HOLDS_VALUE, VALUED, token_marks,
)
from polywer.matching.window cimport Match, split_of
from polywer.support.strings cimport remember

from polywer.align import align, choose_bridges

cdef enum:
    # The hits on each side of an error that belong to its window, and those that are near it.
    WORD_MARGIN = 3
    CHARACTER_MARGIN = 10
    WORDS_NEAR = 1
    CHARACTERS_NEAR = 3
    # A longer stretch with no run of hits is searched in strides, each of which looks ahead.
    STRIDE = 150
    LOOKAHEAD = 150


@cython.final
cdef class Matcher:
    """The rules that compare two finished texts, by word or by character.

    joins: (step, allows). alikes: (step, find, its classes' bits). dictations: (step, words).
    """

    def __init__(self, bint by_word, list joins, list alikes, list dictations, wrap_error):
        self.by_word, self.joins, self.alikes, self.wrap_error = by_word, joins, alikes, wrap_error
        self.dictations = [DigitWords(*dictation, by_word) for dictation in dictations]
        self.join, self.joined = self.joining_step if joins else None, {}

    def joining_step(self, str reference, str hypothesis):
        """The step that lets two texts match that differ only in their spaces, or None."""
        known = self.joined.get((reference, hypothesis), self)
        if known is self:
            sides = tuple(reference.split(" ")), tuple(hypothesis.split(" "))
            known = None
            try:
                for step, allows in self.joins:
                    if known is None and allows(*sides):
                        known = step
            except Exception as error:
                raise self.wrap_error(step, error) from error
            remember(self.joined, (reference, hypothesis), known)
        return known

    cdef list matches(self, Side reference, Side hypothesis, bint by_word):
        """The matches in a pair, in order. Outside the main unit, they are only joins."""
        return (<Search>Search.__new__(Search, self, reference, hypothesis, by_word)).run()

    cdef int repair(self, Window window, Walk walk) except -1:
        """Tries the matches that are not bridges, on the errors that bridges have left."""
        cdef DigitWords digit_words
        cdef int left = window.left.window_marks, right = window.right.window_marks
        cdef uint64_t wanted, classes = window.left.classes | window.right.classes
        try:
            for step, find, wanted in self.alikes:
                if classes & wanted == wanted:
                    match_alike(window, step, find, self.masks, wanted)
            if right & HOLDS_DIGITS:
                for digit_words in self.dictations:
                    step = digit_words.step
                    digit_words.respell(window)
        except Exception as error:
            raise self.wrap_error(step, error) from error
        bridges = [*(walk.same or ()), *(walk.found or ())] if left & right & HOLDS_VALUE else None
        if (left | right) & AFTER_EMPTY:
            match_empty_spans(window, walk)
        if bridges is not None:
            expose_conflicts(window, bridges)
        return 0


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Search:
    """The search for matches in one pair."""

    cdef Matcher matcher
    cdef Side left, right
    cdef bint by_word
    cdef Walk walk
    cdef list matches

    def __cinit__(self, Matcher matcher, Side left, Side right, bint by_word):
        self.matcher, self.left, self.right, self.by_word = matcher, left, right, by_word
        self.walk = Walk.__new__(Walk)
        self.walk.left, self.walk.right = left, right
        self.matches = []

    cdef list run(self):
        """Searches each stretch of the alignment between runs of hits."""
        cdef bytearray path = self.marked_path()
        cdef const char* steps = path
        cdef Py_ssize_t margin = WORD_MARGIN if self.by_word else CHARACTER_MARGIN
        cdef Py_ssize_t at = 0, i = 0, j = 0, first, i0, j0, hits
        while True:
            hits = 0
            while steps[at] == b"C":
                at, i, j, hits = at + 1, i + 1, j + 1, hits + 1
            if not steps[at]:
                return self.matches
            first, i0, j0 = at, i, j
            while hits and (at - first < margin or self.in_span(i0, j0)):
                first, i0, j0, hits = first - 1, i0 - 1, j0 - 1, hits - 1
            hits = 0
            while steps[at]:
                if hits >= margin and not self.in_span(i, j) and all_hits(steps + at, margin):
                    break
                hits = hits + 1 if steps[at] == b"C" else 0
                i += steps[at] != b"I"
                j += steps[at] != b"D"
                at += 1
            if at - first <= STRIDE + LOOKAHEAD:
                self.finish(self.bridged(i0, i, j0, j))
            else:
                self.in_strides(path[first:at], self.window(i0, i, j0, j))

    cdef bytearray marked_path(self):
        """Aligns the defaults, and marks the tokens and spans that are near an error."""
        cdef Side left = self.left, right = self.right
        cdef str operations = align(left.text, right.text, split_of(self.by_word))
        cdef bytearray path = bytearray(operations.encode())
        cdef const char* steps = path
        cdef Py_ssize_t at, i = 0, j = 0, near = WORDS_NEAR if self.by_word else CHARACTERS_NEAR
        if left.all_marks & right.all_marks & VALUED:
            for first, last, _, _, _, _ in find_conflicts(left, right, steps, 0, 0):
                path[first:last] = b"S" * (last - first)
            steps = path
        for at in range(len(path)):
            if steps[at] != b"C":
                left.mark_near_error(i - near, i + near + (steps[at] != b"I"))
                right.mark_near_error(j - near, j + near + (steps[at] != b"D"))
            i += steps[at] != b"I"
            j += steps[at] != b"D"
        left.wake_spans()
        right.wake_spans()
        return path

    cdef bint in_span(self, Py_ssize_t i, Py_ssize_t j) noexcept:
        return (token_marks(self.left, i) | token_marks(self.right, j)) & COVERED

    cdef Window window(self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1):
        cdef Window window = Window.__new__(Window)
        window.left, window.right, window.by_word = self.left, self.right, self.by_word
        window.i0, window.i1, window.j0, window.j1, window.matches = i0, i1, j0, j1, []
        return window

    cdef Window bridged(self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1):
        """A window with the bridges that leave it the fewest errors."""
        cdef Window window = self.window(i0, i1, j0, j1)
        cdef Py_ssize_t a, b, c, d
        PyErr_CheckSignals()
        self.walk.search(i0, i1, j0, j1, self.matcher.join if self.by_word else None)
        if found := self.walk.found:
            bridges = list(found)
            within = [(a - i0, b - i0, c - j0, d - j0) for a, b, c, d in bridges]
            texts = self.left.cut(i0, i1), self.right.cut(j0, j1)
            for index in choose_bridges(texts[0], texts[1], within, split_of(self.by_word)):
                a, b, c, d = bridges[index]
                window.matches.append(window.match(a, b, c, d, found[bridges[index]], None))
        return window

    cdef int finish(self, Window window) except -1:
        if self.by_word == self.matcher.by_word:
            self.matcher.repair(window, self.walk)
        self.matches += window.matches
        return 0

    cdef int in_strides(self, bytearray path, Window whole) except -1:
        """Slides a window along a long path, and keeps the bridges in its first part."""
        cdef Py_ssize_t at, i = whole.i0, j = whole.j0, i0 = i, j0 = j
        cdef Match match
        cdef Window window
        windows = []
        for at in range(0, len(path), STRIDE):
            stride, ahead = path[at:at + STRIDE], path[at:at + STRIDE + LOOKAHEAD]
            window = self.bridged(
                i0, i + len(ahead) - ahead.count(b"I"), j0, j + len(ahead) - ahead.count(b"D")
            )
            i += len(stride) - stride.count(b"I")
            j += len(stride) - stride.count(b"D")
            window.matches = [match for match in window.matches if match.i0 <= i and match.j0 <= j]
            if at + STRIDE < len(path):
                # The true path may run beside the default one, so it goes on from the last bridge.
                for match in window.matches:
                    i0, j0 = match.i1, match.j1
                window.i1 = i0 = outside_spans(self.left, i0, i - LOOKAHEAD)
                window.j1 = j0 = outside_spans(self.right, j0, j - LOOKAHEAD)
            whole.matches += window.matches
            windows.append(window)
        # Each stride saw only a part, so together they may do worse than no bridges at all.
        worse = whole.errors(whole.matches) > whole.errors([])
        for window in windows:
            if worse:
                window.matches = []
            self.walk.search(window.i0, window.i1, window.j0, window.j1, None)
            self.finish(window)
        return 0


cdef Py_ssize_t outside_spans(Side side, Py_ssize_t first, Py_ssize_t token) noexcept:
    """The last token from `first` up to `token` at which no span is cut, or else `first`."""
    while token > first and token_marks(side, token) & COVERED:
        token -= 1
    return max(first, token)


cdef bint all_hits(const char* steps, Py_ssize_t length) noexcept:
    cdef Py_ssize_t at
    for at in range(length):
        if steps[at] != b"C":
            return False
    return True
