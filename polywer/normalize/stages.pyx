# cython: boundscheck=False, wraparound=False
"""A rule made ready to run: each stage lists the edits that its rule would make to a text."""

cimport cython

from polywer.normalize.strings cimport PyUnicode_READ, is_space, remember
from polywer.normalize.triggers cimport next_with, scan

from collections.abc import Mapping

from polywer.normalize.rules import compile_pattern

cdef enum:
    LONGEST_REMEMBERED = 24

# All that `is_space` takes. The last is U+3000.
cdef str SPACES = "".join([chr(point) for point in range(0x3001) if is_space(point)])


cdef class Stage:
    """It has nothing to do in a text that has none of the bits of `wakes`."""

    cdef list find(self, Scanned text):
        """(start, end, replacement) in order, or None."""
        raise NotImplementedError

    def edits(self, str text not None):
        cdef Scanned scanned = scan(self.triggers, text)
        return (scanned.seen & self.wakes and self.find(scanned)) or []


@cython.final
cdef class CharacterStage(Stage):
    cdef object replace
    cdef dict answers
    cdef bint in_bulk
    cdef Py_ssize_t runs_asked

    def __init__(self, rule, Triggers triggers):
        listed = isinstance(rule.replace, Mapping)
        self.wakes = triggers.add(rule.replace if listed else rule.among or r"[\s\S]")
        self.replace = rule.replace.__getitem__ if listed else rule.replace
        self.answers = {}
        self.in_bulk = rule.in_bulk
        self.word_local = not (
            any(map(str.isspace, rule.replace)) if listed
            else rule.among is None or compile_pattern(rule.among).search(SPACES)
        )

    cdef list find(self, Scanned text):
        cdef Py_ssize_t point, at = -1
        cdef list edits = []
        while (at := next_with(text, self.wakes, at + 1)) < text.length:
            point = PyUnicode_READ(text.kind, text.data, at)
            replacement = self.answers.get(point, self)
            if replacement is self:
                self.ask(text.text[at:at + 1])
                replacement = self.answers.get(point, self)
            if replacement is not self:
                edits.append((at, at + 1, replacement))
        return edits

    cdef int ask(self, str character) except -1:
        """Learns a character's replacement. One that stays as it is wakes the stage no more."""
        cdef uint64_t* masks = self.triggers.masks
        cdef Py_UCS4 each
        if self.in_bulk and character != "\n":
            runs = self.triggers.met[self.runs_asked:]
            self.runs_asked += len(runs)
            met = "".join(runs).replace("\n", "")
            asked = [character] + [each for each in met if masks[each] & self.wakes]
            answers = self.replace("\n".join(asked)).split("\n")
        else:
            asked, answers = [character], [self.replace(character)]
        for character, replacement in zip(asked, answers, strict=True):
            if replacement == character:
                masks[ord(character)] &= ~self.wakes
            else:
                self.answers[ord(character)] = replacement
        return 0


@cython.final
cdef class WordStage(Stage):
    cdef object replace
    cdef dict answers  # of a function, since words that differ in case or marks come here as one

    def __init__(self, rule, Triggers triggers):
        listed = isinstance(rule.replace, Mapping)
        self.replace = rule.replace.get if listed else rule.replace
        self.answers = None if listed else {}
        self.wakes = triggers.add(rule.holding)
        self.word_local = True

    cdef list find(self, Scanned text):
        cdef int kind = text.kind
        cdef void* data = text.data
        cdef Py_ssize_t start, end = 0
        cdef uint64_t seen
        cdef list edits = None
        while end < text.length:
            start = end
            seen = 0
            while end < text.length and not is_space(PyUnicode_READ(kind, data, end)):
                seen |= self.triggers.masks[PyUnicode_READ(kind, data, end)]
                end += 1
            if seen & self.wakes:
                word = text.text[start:end]
                replacement = self.answer(word)
                if replacement is not None and replacement != word:
                    edits = edits or []
                    edits.append((start, end, replacement))
            end += 1
        return edits

    cdef object answer(self, str word):
        if self.answers is None or len(word) > LONGEST_REMEMBERED:
            return self.replace(word)
        replacement = self.answers.get(word, self)
        if replacement is self:
            replacement = self.replace(word)
            remember(self.answers, word, replacement)
        return replacement


@cython.final
cdef class TextStage(Stage):
    cdef object rewrite

    def __init__(self, rule, Triggers triggers):
        self.rewrite = rule.rewrite
        self.wakes = triggers.add(rule.holding)

    cdef list find(self, Scanned text):
        rewritten = self.rewrite(text.text)
        return None if rewritten == text.text else [(0, text.length, rewritten)]


@cython.final
cdef class EditStage(Stage):
    cdef object find_edits

    def __init__(self, rule, Triggers triggers):
        self.find_edits = rule.find
        self.wakes = triggers.add(rule.holding)

    cdef list find(self, Scanned text):
        return self.find_edits(text.text)
