# cython: boundscheck=False, wraparound=False
"""A rule made ready to run: each stage lists the edits that its rule would make to a text."""

cimport cython
from libc.stdlib cimport calloc, free

from collections.abc import Mapping

from polywer.errors import SettingsError
from polywer.normalize import rules

cdef Py_ssize_t MEMO_SIZE = 50_000
# `regex` hunts for a pattern's literal parts up to the end of the text, even to match at one place,
# so it is shown this much. A match that comes near the edge is tried again on the whole text.
cdef Py_ssize_t SIGHT = 500
cdef Py_ssize_t EDGE = 100


def compile_pattern(pattern):
    import regex

    return regex.compile(pattern, regex.V1)


@cython.final
cdef class Triggers:
    """For each code point, a bit for each class that holds it. Filled in blocks, on demand."""

    def __cinit__(self):
        self.masks = <uint64_t*>calloc(0x110000, sizeof(uint64_t))
        if self.masks == NULL:
            raise MemoryError
        self.classes = []

    def __dealloc__(self):
        free(self.masks)

    cdef uint64_t add(self, members) except 0:
        """Gives a bit to a class, to the keys of a mapping or, for None, to every character."""
        if len(self.classes) == 64:
            raise SettingsError("a profile can have at most 62 rules: join some with FirstOf")
        if isinstance(members, str):
            members = compile_pattern(f"(?:{members})+")
        self.classes.append(members)
        return (<uint64_t>1) << (len(self.classes) - 1)

    cdef int classify(self, Py_ssize_t block) except -1:
        cdef Py_UCS4 points[256]
        cdef uint64_t found[256]
        cdef Py_ssize_t at, start, end
        cdef uint64_t bit = 1
        for at in range(256):
            points[at] = block * 256 + at
            found[at] = 0
        text = PyUnicode_FromKindAndData(4, points, 256)
        characters = list(text)
        for members in self.classes:
            if members is None:
                runs = [(0, 256)]
            elif isinstance(members, Mapping):
                runs = [(at, at + 1) for at in range(256) if characters[at] in members]
            else:
                runs = [match.span() for match in members.finditer(text)]
            for start, end in runs:
                for at in range(start, end):
                    found[at] |= bit
            bit <<= 1
        # Published in one go, as another thread may run during any Python call above.
        for at in range(256):
            self.masks[block * 256 + at] = found[at]
        self.classified[block] = True
        return 0

    cdef uint64_t scan(self, str text) except? 0:
        """The bits of all of a text's characters. Their masks may be read after this."""
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef uint64_t seen = 0
        cdef Py_ssize_t at, point
        if kind == 1 and self.classified[0]:
            for at in range(len(text)):
                seen |= self.masks[(<uint8_t*>data)[at]]
            return seen
        for at in range(len(text)):
            point = PyUnicode_READ(kind, data, at)
            if not self.classified[point >> 8]:
                self.classify(point >> 8)
            seen |= self.masks[point]
        return seen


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


@cython.final
cdef class LazyPattern:
    """A `Pattern` that is compiled when it is first tried, and remembers its answers."""

    cdef object rule, match, replace, starts
    cdef frozenset words
    cdef dict answers

    def __init__(self, rule):
        self.rule = rule
        self.replace = rule.replace
        self.starts = rule.starts or (None if rule.words else r"[\s\S]")
        self.words = frozenset(
            form for word in rule.words for form in (word, word.lower(), word.title(), word.upper())
        )
        self.answers = {}

    cdef tuple edit_at(self, str text, Py_ssize_t start):
        cdef Py_ssize_t limit = start + SIGHT
        if self.match is None:
            self.match = compile_pattern(self.rule.pattern).match
        # The last argument keeps the GIL, which costs more to release than a match takes.
        found = self.match(text, start, limit, False)
        if found is not None and limit < len(text) and found.end() > limit - EDGE:
            found = self.match(text, start, None, False)
        if found is None:
            return None
        if type(self.replace) is str:
            return start, found.end(), self.replace
        key = (found.group(), found.groups())
        replacement = self.answers.get(key, self)
        if replacement is self:
            replacement = self.replace(found)
            if len(self.answers) >= MEMO_SIZE:
                self.answers.clear()
            self.answers[key] = replacement
        return None if replacement is None else (start, found.end(), replacement)


@cython.final
cdef class PatternStage(Stage):
    cdef list patterns
    cdef frozenset words
    cdef dict candidates
    # Marks the hashes of `words`, so that few other words are ever cut out of the text.
    cdef uint8_t sieve[8192]

    def __init__(self, patterns, Triggers triggers):
        cdef LazyPattern pattern
        cdef uint64_t hashed
        cdef Py_UCS4 character
        cdef str word
        self.patterns = [LazyPattern(rule) for rule in patterns]
        self.word_local = all([rule.within_word for rule in patterns])
        self.words = frozenset([word for pattern in self.patterns for word in pattern.words])
        self.always = bool(self.words)
        self.candidates = {}
        classes = {pattern.starts for pattern in self.patterns} - {None}
        if classes:
            self.bit = triggers.add("|".join(sorted(classes)))
        if self.words and not triggers.letter:
            triggers.letter = triggers.add(r"[\p{L}\p{M}]")
        for word in self.words:
            hashed = 0
            for character in word:
                hashed = mix(hashed, character)
            self.sieve[hashed % 8191] = True

    cdef tuple edit_at(self, str text, Py_ssize_t start, str trigger, bint is_word):
        cdef LazyPattern pattern
        key = (trigger,) if is_word else trigger
        candidates = self.candidates.get(key)
        if candidates is None:
            candidates = self.candidates[key] = [
                pattern for pattern in self.patterns
                if (is_word and trigger in pattern.words)
                or (pattern.starts and compile_pattern(pattern.starts).match(trigger))
            ]
        for pattern in <list>candidates:
            edit = pattern.edit_at(text, start)
            if edit is not None:
                return edit
        return None

    cdef list find(self, str text):
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef uint64_t* masks = self.triggers.masks
        cdef uint64_t letter = self.triggers.letter if self.always else 0
        cdef uint64_t wanted = self.bit | letter, mask, hashed, seen
        cdef Py_ssize_t at = 0, end, skip, length = len(text)
        cdef Py_UCS4 character
        cdef list edits = None
        cdef tuple edit
        cdef str word
        while at < length:
            mask = masks[PyUnicode_READ(kind, data, at)]
            if not mask & wanted:
                at += 1
                continue
            word = None
            skip = at + 1
            if mask & letter and not (at and masks[PyUnicode_READ(kind, data, at - 1)] & letter):
                hashed = seen = 0
                end = at
                while end < length:
                    character = PyUnicode_READ(kind, data, end)
                    if not masks[character] & letter:
                        break
                    seen |= masks[character]
                    hashed = mix(hashed, character)
                    end += 1
                if self.sieve[hashed % 8191] and text[at:end] in self.words:
                    word = text[at:end]
                if not seen & self.bit:
                    skip = end
            edit = None
            if word is not None:
                edit = self.edit_at(text, at, word, True)
            elif mask & self.bit:
                edit = self.edit_at(text, at, text[at:at + 1], False)
            if edit is None:
                at = skip
            else:
                edits = edits or []
                edits.append(edit)
                at = max(<Py_ssize_t>edit[1], at + 1)
        return edits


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
