# The stage that runs regular expressions, at as few places as it can.

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, uint8_t

from polywer.normalize.foresight import may_follow, may_precede

cdef enum:
    MEMO_SIZE = 50_000
    # `regex` hunts for a pattern's literal parts up to the end of the text, even to match at one
    # place, so it is shown this much. A match that nears the edge is tried again on the whole text.
    SIGHT = 500
    EDGE = 100
    LONGEST_RUN = 64
    SIEVE_BITS = 18

DIGITS = "0123456789"
NUMBER_CHARACTERS = DIGITS + " .,"


@cython.final
cdef class LazyPattern:
    """A `Pattern` that is compiled when it is first tried, and remembers its answers."""

    cdef object source, match, replace, starts, follows
    cdef frozenset words
    cdef dict answers

    def __init__(self, rule):
        self.source = rule.pattern
        self.replace = rule.replace
        self.starts = rule.starts or (None if rule.words else r"[\s\S]")
        self.words = frozenset([
            form
            for word in rule.words
            for form in ((word, word.title()) if word.islower() else (word,)) + (word.upper(),)
        ])
        self.answers = {}
        self.follows = self  # not yet known

    cdef bint starts_at(self, str character) except -1:
        return self.starts is not None and compile_pattern(self.starts).match(character) is not None

    cdef tuple edit_at(self, str text, Py_ssize_t start):
        """(start, end, replacement), or None. The replacement is None if it changes nothing."""
        cdef Py_ssize_t limit = start + SIGHT
        if self.follows is self:
            self.follows = may_follow(self.source)
        if self.follows is not None and not (start and self.follows(text[start - 1:start])):
            return None
        if self.source == "." and text[start] != "\n":
            # The trigger is the whole match, so a known answer needs no search.
            if type(self.replace) is str:
                return start, start + 1, self.replace
            replacement = self.answers.get((text[start:start + 1], ()))
            if replacement is not None:
                return start, start + 1, replacement
        if self.match is None:
            self.match = compile_pattern(self.source).match
        # The last argument keeps the GIL, which costs more to release than a match takes.
        found = self.match(text, start, limit, False)
        if found is None:
            return None
        end = found.end()
        if limit < len(text) and end > limit - EDGE:
            found = self.match(text, start, None, False)
            if found is None:
                return None
            end = found.end()
        if type(self.replace) is str:
            return start, end, self.replace
        matched = text[start:end]
        key = (matched, found.groups())
        replacement = self.answers.get(key, self)
        if replacement is self:
            replacement = self.replace(found)
            if len(self.answers) >= MEMO_SIZE:
                self.answers.clear()
            self.answers[key] = replacement
        if replacement is None:
            return None
        unchanged = type(replacement) is str and replacement == matched
        return start, end, None if unchanged else replacement


cdef inline uint64_t sieve_slot(uint64_t hashed) noexcept:
    """Slot 0 is for the places where no word starts."""
    return (hashed * 0x9e3779b97f4a7c15ULL) >> (64 - SIEVE_BITS) | 1


cdef inline bint is_digit(Py_UCS4 character) noexcept:
    return 48 <= <uint64_t>character <= 57


cdef inline bint in_number(Py_UCS4 character) noexcept:
    return is_digit(character) or character in " .,"


@cython.final
cdef class PatternStage(Stage):
    cdef list patterns
    cdef frozenset words
    # The patterns worth trying, by trigger word, by trigger character, and by what follows it.
    cdef dict by_word, by_character, by_sequel, tests
    # Marks the hashes of `words`, read backwards, so that few others are cut out of the text.
    cdef uint8_t[::1] sieve

    def __init__(self, patterns, Triggers triggers):
        cdef LazyPattern pattern
        cdef uint64_t hashed
        cdef Py_UCS4 character
        cdef str word
        self.patterns = [LazyPattern(rule) for rule in patterns]
        self.word_local = all([rule.within_word for rule in patterns])
        self.words = frozenset().union(*[pattern.words for pattern in self.patterns])
        self.always = bool(self.words)
        self.by_word, self.by_character, self.by_sequel, self.tests = {}, {}, {}, {}
        classes = {pattern.starts for pattern in self.patterns} - {None}
        if classes:
            self.bit = triggers.add("|".join(sorted(classes)))
        if self.words and not triggers.letter:
            triggers.letter = triggers.add(r"[\p{L}\p{M}]")
        if self.words:
            self.sieve = zeroed(1 << SIEVE_BITS)
        for word in self.words:
            hashed = 0
            for character in reversed(word):
                hashed = hashed * 33 + <uint64_t>character
            self.sieve[sieve_slot(hashed)] = True

    cdef list find(self, str text):
        cdef int32_t few[256]
        cdef Py_ssize_t at, done = 0, length = len(text)
        cdef int32_t* places = &few[0]
        cdef list edits = None
        cdef LazyPattern pattern
        if length >= 256:
            places = <int32_t*>PyMem_Malloc((length + 1) * sizeof(int32_t))
            if places == NULL:
                raise MemoryError
        try:
            for index in reversed(range(self.find_triggers(text, places))):
                at = places[index]
                if at < done:
                    continue
                for pattern in self.candidates(text, at):
                    edit = pattern.edit_at(text, at)
                    if edit is not None:
                        done = edit[1]
                        if edit[2] is not None:
                            edits = edits or []
                            edits.append(edit)
                        break
        finally:
            if length >= 256:
                PyMem_Free(places)
        return edits

    cdef Py_ssize_t find_triggers(self, str text, int32_t* places) except -1:
        """Lists the likely triggers, last first. The loops have no branch for the CPU to guess."""
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef uint64_t* masks = self.triggers.masks
        cdef uint64_t bit = self.bit, letter = self.triggers.letter, hashed = 0, mask, before
        cdef Py_ssize_t at, found = 0
        if not self.always:
            for at in reversed(range(len(text))):
                places[found] = at
                found += masks[PyUnicode_READ(kind, data, at)] & bit != 0
            return found
        cdef uint8_t* sieve = &self.sieve[0]
        cdef uint64_t starts_word
        before = masks[PyUnicode_READ(kind, data, len(text) - 1)] if text else 0
        for at in reversed(range(len(text))):
            mask = before
            before = masks[PyUnicode_READ(kind, data, at - 1)] if at else 0
            hashed = hashed * 33 + <uint64_t>PyUnicode_READ(kind, data, at)
            hashed &= -<uint64_t>(mask & letter != 0)
            places[found] = at
            starts_word = -<uint64_t>(mask & ~before & letter != 0)
            found += (mask & bit != 0) | sieve[sieve_slot(hashed) & starts_word]
        return found

    cdef list candidates(self, str text, Py_ssize_t at):
        cdef uint64_t* masks = self.triggers.masks
        cdef uint64_t letter = self.triggers.letter
        cdef Py_ssize_t end = at
        cdef LazyPattern pattern
        if self.always and not (at and masks[<Py_UCS4>text[at - 1]] & letter):
            while end < len(text) and masks[<Py_UCS4>text[end]] & letter:
                end += 1
            word = text[at:end]
            if word in self.words:
                if word not in self.by_word:
                    self.by_word[word] = [
                        pattern for pattern in self.patterns
                        if word in pattern.words or pattern.starts_at(word[0])
                    ]
                return self.by_word[word]
        return self.at_character(text, at) if masks[<Py_UCS4>text[at]] & self.bit else []

    cdef list at_character(self, str text, Py_ssize_t at):
        """The patterns that start at this character, and that what follows does not rule out."""
        # At the end of the text, what follows is the NUL that ends every str.
        cdef Py_UCS4 first = text[at]
        cdef bint digit = is_digit(first)
        cdef Py_ssize_t near = at + 1, far, stop = min(at + LONGEST_RUN, len(text))
        cdef LazyPattern pattern
        while digit and near < stop and is_digit(text[near]):
            near += 1
        far = near
        while digit and far < stop and in_number(text[far]):
            far += 1
        if far - at == LONGEST_RUN:
            return self.starting_at(first)
        cdef uint64_t sequel = <uint64_t>ord(text[near]) << 21 | <uint64_t>ord(text[far])
        cdef object key = <uint64_t>first << 42 | sequel
        patterns = self.by_sequel.get(key)
        if patterns is None:
            if len(self.by_sequel) >= MEMO_SIZE:
                self.by_sequel.clear()
            allowed = self.allowed(DIGITS if digit else first, text[near])
            if digit:
                allowed = allowed & self.allowed(NUMBER_CHARACTERS, text[far])
            patterns = [pattern for pattern in self.starting_at(first) if pattern in allowed]
            self.by_sequel[key] = patterns
        return patterns

    cdef set allowed(self, str skipped, str following):
        cdef LazyPattern pattern
        cdef set patterns = self.by_sequel.get((skipped, following))
        if patterns is None:
            if skipped not in self.tests:
                digits = [self.starting_at(each) for each in skipped if each in DIGITS]
                self.tests[skipped] = [
                    (pattern, may_precede(pattern.source, skipped))
                    for pattern in set().union(*digits) or self.starting_at(skipped)
                ]
            patterns = self.by_sequel[skipped, following] = {
                pattern for pattern, test in self.tests[skipped] if test is None or test(following)
            }
        return patterns

    cdef list starting_at(self, str character):
        cdef LazyPattern pattern
        if character not in self.by_character:
            self.by_character[character] = [
                pattern for pattern in self.patterns if pattern.starts_at(character)
            ]
        return self.by_character[character]
