# cython: boundscheck=False, wraparound=False
"""A rule made ready to run: each stage lists the edits that its rule would make to a text."""

cimport cython

import mmap
from array import array
from collections.abc import Mapping
from functools import lru_cache

from polywer.errors import SettingsError
from polywer.normalize import rules

cdef uint64_t KNOWN = (<uint64_t>1) << 63
cdef uint64_t TWO_SPACES = KNOWN >> 1


cdef object zeroed(Py_ssize_t size):
    """Memory that costs nothing until it is touched, which `calloc` does not promise."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


@lru_cache(maxsize=4096)
def compile_pattern(pattern):
    """A pattern of the `regex` library, version 1. It is compiled once, so ask where it is used."""
    import regex

    return regex.compile(pattern, regex.V1)


@cython.final
cdef class Triggers:
    """For each code point that has been met, a bit for each class that holds it."""

    def __cinit__(self):
        self.pages = zeroed(0x110000 * sizeof(uint64_t))
        self.masks = <uint64_t*>&self.pages[0]
        self.classes = []

    cdef uint64_t add(self, members) except 0:
        """Gives a bit to a class, to the keys of a mapping or, for None, to every character."""
        if len(self.classes) == 62:
            raise SettingsError("a profile can have at most 60 rules: join some with FirstOf")
        if members == "  ":
            return TWO_SPACES
        if isinstance(members, str):
            members = compile_pattern(f"(?:{members})+")
        self.classes.append(members)
        return (<uint64_t>1) << (len(self.classes) - 1)

    cdef int learn(self, texts) except -1:
        """Classifies the new characters of some texts. Many at once cost little more than one."""
        cdef Py_ssize_t at, point, start, end
        cdef uint64_t bit = 1
        cdef str text
        cdef set points = set() if self.masks[127] else set(range(128))
        for text in texts:
            if not text.isascii():
                for at in range(len(text)):
                    point = <Py_UCS4>text[at]
                    if point > 127 and not self.masks[point]:
                        points.add(point)
        if not points:
            return 0
        # In order, so that the members of a class come in few runs.
        text = "".join(map(chr, sorted(points)))
        cdef dict places = dict(zip(text, range(len(text))))
        cdef uint64_t[:] found = array("Q", [KNOWN]) * len(text)
        for members in self.classes:
            if members is None:
                runs = [(0, len(text))]
            elif isinstance(members, Mapping):
                runs = [(places[key], places[key] + 1) for key in places.keys() & members.keys()]
            else:
                runs = [match.span() for match in members.finditer(text)]
            for start, end in runs:
                for at in range(start, end):
                    found[at] |= bit
            bit <<= 1
        # Published in one go, as another thread may run during any Python call above.
        for at in range(len(text)):
            self.masks[<Py_UCS4>text[at]] = found[at] | (TWO_SPACES if text[at] == " " else 0)
        return 0

    cdef uint64_t scan(self, str text) except? 0:
        """The bits of all of a text's characters. Their masks may be read after this."""
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef uint64_t mask, before = 0, seen = 0, twice = 0, known = KNOWN
        cdef Py_ssize_t at
        for at in range(len(text)):
            mask = self.masks[PyUnicode_READ(kind, data, at)]
            seen |= mask
            twice |= mask & before
            before = mask
            known &= mask
        if known:
            return seen & ~TWO_SPACES | twice & TWO_SPACES
        self.learn((text,))
        return self.scan(text)


cdef class Stage:
    cdef list find(self, str text):
        """(start, end, replacement) in order, or None. The text must have been scanned."""
        raise NotImplementedError

    def edits(self, str text):
        return ((self.triggers.scan(text) & self.bit or self.always) and self.find(text)) or []


@cython.final
cdef class CharacterStage(Stage):
    cdef object replace
    cdef dict answers

    def __init__(self, rule, Triggers triggers):
        listed = isinstance(rule.replace, Mapping)
        self.bit = triggers.add(rule.replace if listed else rule.among)
        self.replace = rule.replace.__getitem__ if listed else rule.replace
        self.answers = {}
        self.word_local = not (
            any(map(str.isspace, rule.replace)) if listed
            else rule.among is None or compile_pattern(rule.among).search(" ")
        )

    cdef list find(self, str text):
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef uint64_t* masks = self.triggers.masks
        cdef Py_ssize_t at, point
        cdef list edits = []
        for at in range(len(text)):
            point = PyUnicode_READ(kind, data, at)
            if not masks[point] & self.bit:
                continue
            replacement = self.answers.get(point)
            if replacement is None:
                character = text[at:at + 1]
                replacement = self.replace(character)
                if replacement == character:
                    masks[point] &= ~self.bit
                    continue
                self.answers[point] = replacement
            edits.append((at, at + 1, replacement))
        return edits


@cython.final
cdef class WordStage(Stage):
    cdef object replace

    def __init__(self, rule, Triggers triggers):
        self.replace = rule.replace.get if isinstance(rule.replace, Mapping) else rule.replace
        self.always = rule.holding is None
        self.bit = 0 if self.always else triggers.add(rule.holding)
        self.word_local = True

    cdef list find(self, str text):
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef Py_ssize_t start, end = 0, length = len(text)
        cdef uint64_t seen
        cdef list edits = None
        while end < length:
            start = end
            seen = 0
            while end < length and not is_space(PyUnicode_READ(kind, data, end)):
                seen |= self.triggers.masks[PyUnicode_READ(kind, data, end)]
                end += 1
            if end > start and (self.always or seen & self.bit):
                word = text[start:end]
                replacement = self.replace(word)
                if replacement is not None and replacement != word:
                    edits = edits or []
                    edits.append((start, end, replacement))
            end += 1
        return edits


@cython.final
cdef class TextStage(Stage):
    cdef object rewrite

    def __init__(self, rule, Triggers triggers):
        self.rewrite = rule.rewrite
        self.always = rule.holding is None
        self.bit = 0 if self.always else triggers.add(rule.holding)

    cdef list find(self, str text):
        rewritten = self.rewrite(text)
        return None if rewritten == text else [(0, len(text), rewritten)]


include "patterns.pxi"


def make_stage(str step, rule, Triggers triggers):
    cdef Stage stage
    if isinstance(rule, rules.Characters):
        stage = CharacterStage(rule, triggers)
    elif isinstance(rule, rules.Words):
        stage = WordStage(rule, triggers)
    elif isinstance(rule, rules.Text):
        stage = TextStage(rule, triggers)
    elif isinstance(rule, rules.Pattern):
        stage = PatternStage([rule], triggers)
    elif isinstance(rule, rules.FirstOf):
        stage = PatternStage(rule.patterns, triggers)
    else:
        raise TypeError(f"{rule!r} is not a rule")
    stage.step = step
    stage.triggers = triggers
    return stage
