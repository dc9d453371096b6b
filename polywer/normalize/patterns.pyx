# cython: boundscheck=False, wraparound=False
"""The stage that runs regular expressions, each only at its trigger characters and words."""

cimport cython
from libc.stdint cimport uint64_t

from polywer.normalize.buffers cimport Piece
from polywer.normalize.stages cimport Stage
from polywer.normalize.triggers cimport KNOWN, Follower, Triggers
from polywer.support.strings cimport remember

from polywer.normalize.rules import compile_pattern
from polywer.normalize.triggers import follower_of, is_member

cdef enum:
    # `regex` hunts for a pattern's literal parts up to the end of the text, even to match at one
    # place, so it is shown this much. A match that nears the edge is tried again on the whole text.
    SHOWN = 500
    EDGE = 100

cdef object UNKNOWN = object()


@cython.final
cdef class LazyPattern:
    """A `Pattern` that is compiled when it is first tried, and remembers its function's answers."""

    cdef object source, match, replace, starts
    cdef Follower follower
    cdef bint any_character  # it replaces its trigger whatever stands around, so needs no match
    cdef dict answers  # by the match's groups

    def __init__(self, rule):
        self.source, self.replace, self.answers = rule.pattern, rule.replace, {}
        self.starts = rule.starts or (None if rule.words else r"[\s\S]")
        self.follower = follower_of(rule.followed_by)
        self.any_character = rule.pattern == "." and type(rule.replace) is str

    cdef tuple edit_at(self, Piece piece, Py_ssize_t start):
        """(start, end, replacement), or None. The replacement is None if it changes nothing."""
        if self.any_character and piece.characters[start] != 10:
            return start, start + 1, self.replace
        cdef str text = piece.text()
        cdef Py_ssize_t limit = start + SHOWN
        cdef bint cut = limit < piece.length
        if self.match is None:
            self.match = compile_pattern(self.source).match
        # False keeps the GIL, which costs more to release than a match takes. `cut` asks for a
        # partial match, which tells a pattern that ran out of text from one that failed.
        found = self.match(text, start, limit, False, cut)
        if found is not None and cut and (found.partial or found.end() > limit - EDGE):
            found = self.match(text, start, None, False)
        if found is None:
            return None
        end = found.end()
        matched, replacement = text[start:end], self.replace
        if type(replacement) is not str:
            key = (matched, found.groups())
            replacement = self.answers.get(key, UNKNOWN)
            if replacement is UNKNOWN:
                replacement = self.replace(found)
                remember(self.answers, key, replacement)
            if replacement is None:
                return None
        unchanged = type(replacement) is str and replacement == matched
        return start, end, None if unchanged else replacement


@cython.final
cdef class PatternStage(Stage):
    cdef list patterns
    cdef uint64_t character_bit
    cdef dict by_character, by_word  # the patterns to try at a trigger, in order

    def __init__(self, rules, Triggers triggers):
        self.patterns = [LazyPattern(rule) for rule in rules]
        self.word_local = all([rule.within_word for rule in rules])
        self.by_character, self.by_word = {}, {}
        for rule, pattern in zip(rules, self.patterns):
            forms = {*rule.words, *map(str.upper, rule.words)}
            forms.update(map(str.title, filter(str.islower, rule.words)))
            shared = {form: self.by_word[form] + (pattern,) for form in self.by_word.keys() & forms}
            self.by_word.update(dict.fromkeys(forms, (pattern,)))
            self.by_word.update(shared)
        classes = {(<LazyPattern>pattern).starts for pattern in self.patterns} - {None}
        if classes:
            self.wakes = self.character_bit = triggers.add_any(frozenset(classes))
        if self.by_word:
            triggers.add_words(self.by_word)
            self.wakes |= KNOWN

    cdef list find(self, Piece piece):
        cdef uint64_t* masks = piece.triggers.masks
        cdef list edits = None, words = piece.trigger_words() if self.by_word else None
        cdef Py_ssize_t at, length, word_at, done = 0, index = 0, word_index = 0
        cdef Py_ssize_t word_count = len(words) if words else 0
        if not piece.seen & self.character_bit:
            if not word_count:
                return None
            index = piece.flagged_count
        while True:
            while index < piece.flagged_count and (
                piece.flagged[index] < done
                or not masks[piece.characters[piece.flagged[index]]] & self.character_bit
            ):
                index += 1
            at = piece.flagged[index] if index < piece.flagged_count else piece.length
            patterns, length = None, 1
            while patterns is None and word_index < word_count:
                word_at, word = <tuple>words[word_index]
                if word_at > at:
                    break
                word_index += 1
                if word_at >= done:
                    patterns = self.by_word.get(word)
            if patterns is None:
                if at == piece.length:
                    return edits
                patterns = self.starting_with(piece.characters[at])
            else:
                if word_at == at:
                    either = {*patterns, *self.starting_with(piece.characters[at])}
                    patterns = tuple([each for each in self.patterns if each in either])
                at, length = word_at, len(<str>word)
            done = at + 1
            if edit := first_edit(patterns, piece, at, at + length):
                done = max(done, <Py_ssize_t>edit[1])
                if edit[2] is not None:
                    edits = edits or []
                    edits.append(edit)

    cdef tuple starting_with(self, Py_ssize_t point):
        cdef LazyPattern pattern
        patterns = self.by_character.get(point)
        if patterns is None:
            patterns = tuple([
                pattern for pattern in self.patterns
                if pattern.starts is not None and is_member(chr(point), pattern.starts)
            ])
            remember(self.by_character, point, patterns)
        return patterns


cdef tuple first_edit(tuple patterns, Piece piece, Py_ssize_t at, Py_ssize_t word_end):
    cdef LazyPattern pattern
    cdef Py_ssize_t after
    for pattern in patterns:
        after = word_end if pattern.starts is None else at + 1
        follower = pattern.follower
        if follower is None or follower.stands_at(piece.characters, after, piece.length):
            if edit := pattern.edit_at(piece, at):
                return edit
    return None
