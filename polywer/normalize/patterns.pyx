# cython: boundscheck=False, wraparound=False
"""The stage that runs regular expressions, at as few places as it can."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from polywer.normalize.foresight cimport Item, Outline, Sight, foresee, sight_of, sight_of_opening
from polywer.normalize.stages cimport Stage
from polywer.normalize.strings cimport PyUnicode_READ, remember
from polywer.normalize.triggers cimport Scanned, Triggers, next_with

from polywer.normalize.outlines import item_of, outline_of
from polywer.normalize.rules import compile_pattern

cdef enum:
    # `regex` hunts for a pattern's literal parts up to the end of the text, even to match at one
    # place, so it is shown this much. A match that nears the edge is tried again on the whole text.
    SHOWN = 500
    EDGE = 100
    LONGEST_OPENING = 8
    DEAD_BITS = 11

cdef object UNKNOWN = object()


@cython.final
cdef class LazyPattern:
    """A `Pattern` that is compiled when it first seems to match, and remembers its answers."""

    cdef object source, match, replace, starts
    cdef frozenset words
    cdef Outline outline
    # What the pattern did, by the text that decided it; and what `replace` said, by the groups.
    cdef dict outcomes, answers

    def __init__(self, rule):
        self.source = rule.pattern
        self.replace = rule.replace
        self.starts = rule.starts or (None if rule.words else r"[\s\S]")
        self.words = frozenset([
            form
            for word in rule.words
            for form in ((word, word.title()) if word.islower() else (word,)) + (word.upper(),)
        ])
        self.outcomes, self.answers = {}, {}

    cdef bint starts_at(self, Py_UCS4 character) except -1:
        return self.starts is not None and (<Item>item_of(self.starts)).takes(character)

    cdef bint may_open_with(self, Sight* sight, str opening) except -1:
        if self.outline is None:
            self.outline = outline_of(self.source)
        return foresee(self.outline, sight, opening) is not False

    cdef tuple outcome(self, Sight* sight, str text, Py_ssize_t start):
        """(length, replacement), or None. The replacement is None if it changes nothing."""
        key = foresee(self.outline, sight, text)
        if key is False:
            return None
        if key is None:
            return self.run(text, start)
        outcome = self.outcomes.get(key, UNKNOWN)
        if outcome is UNKNOWN:
            outcome = self.run(text, start)
            remember(self.outcomes, key, outcome)
        return outcome

    cdef tuple run(self, str text, Py_ssize_t start):
        cdef Py_ssize_t limit = start + SHOWN
        cdef bint cut = limit < len(text)
        if self.match is None:
            self.match = compile_pattern(self.source).match
        # False keeps the GIL, which costs more to release than a match takes. `cut` asks for a
        # partial match, which tells a pattern that ran out of text from one that failed.
        found = self.match(text, start, limit, False, cut)
        if found is not None and cut and (found.partial or found.end() > limit - EDGE):
            found = self.match(text, start, None, False)
        if found is None:
            return None
        matched = text[start:found.end()]
        replacement = self.replace
        if type(replacement) is not str:
            key = (matched, found.groups())
            replacement = self.answers.get(key, UNKNOWN)
            if replacement is UNKNOWN:
                replacement = self.replace(found)
                remember(self.answers, key, replacement)
            if replacement is None:
                return None
        unchanged = type(replacement) is str and replacement == matched
        return len(matched), None if unchanged else replacement


@cython.final
cdef class PatternStage(Stage):
    cdef list patterns
    cdef frozenset words
    cdef uint64_t character_bit
    cdef uint8_t word_bit
    # The patterns to try, by trigger character, and by the opening of the text at a trigger.
    cdef dict by_character, by_opening
    # Short openings that leave no pattern, as most full stops do, each packed into an integer.
    cdef uint64_t dead[1 << DEAD_BITS]

    def __init__(self, patterns, Triggers triggers):
        cdef LazyPattern pattern
        self.patterns = [LazyPattern(rule) for rule in patterns]
        self.word_local = all([rule.within_word for rule in patterns])
        self.words = frozenset().union(*[pattern.words for pattern in self.patterns])
        self.by_character, self.by_opening = {}, {}
        classes = {pattern.starts for pattern in self.patterns} - {None}
        if classes:
            self.wakes = self.character_bit = triggers.add("|".join(sorted(classes)))
        if self.words:
            self.word_bit = triggers.add_words(self.words)
            self.wakes |= triggers.letter

    cdef list find(self, Scanned text):
        cdef Py_ssize_t at, length, word = 0, done = 0
        cdef Py_ssize_t character_at = next_with(text, self.character_bit, 0)
        cdef list edits = None
        cdef bint at_word
        if self.word_bit:
            text.find_words()
            word = text.word_count
        while True:
            while word and (
                text.words[word - 1].at < done or not text.words[word - 1].sets & self.word_bit
            ):
                word -= 1
            if character_at < done:
                character_at = next_with(text, self.character_bit, done)
            at_word = word and text.words[word - 1].at <= character_at
            at = text.words[word - 1].at if at_word else character_at
            if at == text.length:
                return edits
            done = at + 1
            patterns = self.candidates(text, at, at_word)
            outcome = first_outcome(patterns, text.text, at) if patterns else None
            if outcome is not None:
                length, replacement = outcome
                done = max(done, at + length)
                if replacement is not None:
                    edits = edits or []
                    edits.append((at, at + length, replacement))

    cdef list candidates(self, Scanned text, Py_ssize_t at, bint at_word):
        """The patterns that start here, and that the opening does not rule out.

        The opening is the trigger word or a run of trigger characters, any space, and one more.
        """
        cdef uint64_t* masks = self.triggers.masks
        cdef uint64_t run = self.triggers.letter if at_word else self.character_bit
        cdef Py_ssize_t end = at, stop = text.length if at_word else at + LONGEST_OPENING
        while end < min(stop, text.length) and masks[<Py_UCS4>text.text[end]] & run:
            end += 1
        cdef str word = text.text[at:end] if at_word else None
        if at_word and word not in self.words:
            is_trigger = masks[<Py_UCS4>text.text[at]] & self.character_bit
            return self.candidates(text, at, False) if is_trigger else None
        end += end < text.length and text.text[end] == " "
        end = min(end + 1, text.length)
        cdef uint64_t packed = 0 if at_word else pack(text, at, end)
        cdef uint64_t* dead = &self.dead[(packed * 0x9e3779b97f4a7c15ULL) >> (64 - DEAD_BITS)]
        if packed and dead[0] == packed:
            return None
        cdef str opening = text.text[at:end]
        key = (opening,) if at_word else opening
        patterns = self.by_opening.get(key)
        if patterns is None:
            patterns = self.opening_with(opening, word)
            remember(self.by_opening, key, patterns)
        if packed and not patterns:
            dead[0] = packed
        return patterns

    cdef list opening_with(self, str opening, str word):
        cdef LazyPattern pattern
        cdef Sight sight = sight_of_opening(opening)
        cdef str first = opening[:1]
        if first not in self.by_character:
            self.by_character[first] = {
                pattern for pattern in self.patterns if pattern.starts_at(first)
            }
        cdef set starting = self.by_character[first]
        return [
            pattern for pattern in self.patterns
            if (pattern in starting or (word is not None and word in pattern.words))
            and pattern.may_open_with(&sight, opening)
        ]


cdef inline uint64_t pack(Scanned text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """Up to three characters as one integer, or 0 for more."""
    cdef uint64_t packed = 0
    cdef Py_ssize_t at
    for at in range(start, end if end - start <= 3 else start):
        packed = packed << 21 | (<uint64_t>PyUnicode_READ(text.kind, text.data, at) + 1)
    return packed


cdef tuple first_outcome(list patterns, str text, Py_ssize_t at):
    cdef Sight sight = sight_of(text, at)
    cdef Py_ssize_t index
    for index in range(len(patterns)):
        outcome = (<LazyPattern>patterns[index]).outcome(&sight, text, at)
        if outcome is not None:
            return outcome
    return None
