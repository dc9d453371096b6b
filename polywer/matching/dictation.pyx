"""Reads a hypothesis's digits one by one where the reference dictates them."""

cimport cython

from polywer.matching.side cimport NUMERIC, Side, end_of
from polywer.matching.window cimport split_of
from polywer.matching.wordings cimport Span

import re

from polywer.align import align

SHORTEST_RUN = 3


@cython.final
cdef class DigitWords:
    """A `Dictation` rule. Its words are asked for, and put through `finish`, when first needed."""

    def __init__(self, str step, given, finish, bint by_word):
        self.step, self.given, self.finish, self.by_word = step, given, finish, by_word

    cdef int load(self) except -1:
        given = self.given() if callable(self.given) else self.given
        words = {digit: [self.finish(word) or word for word in given[digit]] for digit in given}
        self.defaults = {digit: words[digit][0] for digit in map(str, range(10))}
        self.digit_of = {word: digit for digit in self.defaults for word in words[digit]}
        word = "|".join(map(re.escape, sorted(self.digit_of, key=len, reverse=True)))
        word = f"(?<![^ ])(?:{word})(?![^ ])" if self.by_word else f"(?:{word})"
        self.words = re.compile(word)
        self.runs = re.compile(f"(?:{word} ?){{{SHORTEST_RUN},}}")
        return 0

    cdef int respell(self, Window window) except -1:
        cdef Side left = window.left
        if self.runs is None:
            self.load()
        runs = list(self.runs.finditer(left.text, left.starts[window.i0], left.starts[window.i1]))
        runs = runs and dictated_among(runs, window)
        if not runs or not window.errors(window.matches):
            return 0
        for group in self.groups(window):
            # The number at either end of a group may be no part of what was dictated.
            parts = [group, group[1:], group[:-1], group[1:-1]]
            candidates = [self.spelled(window, part, runs) for part in parts if part]
            window.take_best([each for each in candidates if each is not None])
        return 0

    cdef list groups(self, Window window):
        """The hypothesis's runs of digits: lists of (start, end, digits, the word if it is one)."""
        cdef Side right = window.right
        cdef Py_ssize_t done = right.starts[window.j0]
        cdef Span span
        items, groups = [], []
        for span in [*right.outermost(window.j0, window.j1, True), None]:
            end = right.starts[window.j1] if span is None else span.start
            for word in self.words.finditer(right.text, done, end):
                items.append((*word.span(), self.digit_of[word[0]], word[0]))
            if span is not None:
                items.append((span.start, span.end, span.readings.digits, None))
                done = span.end
        for before, item in zip([None, *items], items):
            apart = before is None or right.text[before[1]:item[0]].strip()
            if apart or item[1] > right.next_break(before[0]):
                groups.append([])
            groups[-1].append(item)
        return [group for group in groups if any([item[3] is None for item in group])]

    cdef Match spelled(self, Window window, list group, list runs):
        """The match that reads a group digit by digit, or None if it faces none of the runs."""
        cdef Side left = window.left, right = window.right
        cdef Py_ssize_t start = group[0][0], end = group[-1][1]
        cdef Py_ssize_t j0 = right.token_from(start), j1 = right.token_from(end)
        if right.starts[j0] != start or end_of(right, j0, j1) != end or j1 > window.j1:
            return None
        digits = "".join([item[2] for item in group])
        written = [item[3] for item in group for _ in item[2]]
        words = [word or self.defaults[digit] for digit, word in zip(digits, written)]
        i0, i1 = facing(window, j0, j1, " ".join(words))
        dictated = " ".join([
            run[0] for run in runs if run.start() < left.starts[i1] and run.end() > left.starts[i0]
        ])
        if not dictated:
            return None
        said = self.words.findall(dictated)
        i = j = 0
        for step in align([self.digit_of[word] for word in said], list(digits)):
            if step == "C" and written[j] is None:
                words[j] = said[i]
            i, j = i + (step != "I"), j + (step != "D")
        wording = (" " if self.by_word or " " in dictated.strip() else "").join(words)
        i0, i1 = facing(window, j0, j1, wording)
        return window.match(i0, i1, j0, j1, self.step, wording)


cdef tuple facing(Window window, Py_ssize_t j0, Py_ssize_t j1, str wording):
    """The reference's tokens that a wording is aligned with, if it replaces some of the other's."""
    cdef Match match
    gaps = window.gaps([match for match in window.matches if match.j1 <= j0 or match.j0 >= j1])
    i, last, j, end = [gap for gap in gaps if gap[2] <= j0 and j1 <= gap[3]][0]
    hypothesis = f"{window.right.cut(j, j0)} {wording} {window.right.cut(j1, end)}"
    j1 = j0 + (len(wording.split()) if window.by_word else len(wording.replace(" ", "")))
    for step in align(window.left.cut(i, last), hypothesis, split_of(window.by_word)):
        if j == j0:
            first = i
        i, j = i + (step != "I"), j + (step != "D")
        if j == j1:
            return first, i


cdef list dictated_among(list runs, Window window):
    """The runs of digit words, without those that spell another value, such as the time 3:05."""
    cdef Side left = window.left
    cdef Span span
    in_digits = set()
    for span in left.outermost(window.i0, window.i1, True):
        in_digits.update(range(span.start, span.end))
    return [
        run for run in runs
        if run.start() in in_digits or not left.marks[<Py_ssize_t>run.start()] & NUMERIC
    ]
