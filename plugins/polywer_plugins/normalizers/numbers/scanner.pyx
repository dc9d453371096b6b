# cython: boundscheck=False, wraparound=False
"""Finds the numbers of a text. At each place, the first form that fits gives the words."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from polywer_plugins.normalizers.numbers.keys cimport Keys, may_open, mix_in
from polywer_plugins.normalizers.numbers.shapes cimport Node
from polywer_plugins.normalizers.numbers.text cimport (
    LETTER, MOST_GROUPS, Text, at, character_bit, classes_of, digits_end, inside_word, is_digit,
)

cdef enum:
    # A form remembers its first matches, and later ones when they come a third time, since the
    # second is usually the hypothesis. Holding a match costs about as much as reading it again.
    FIRST_REMEMBERED = 256
    MOST_REMEMBERED = 2000
    SIGHTINGS = 1024
    MOST_WORDS = 64
    MOST_KEYS = 100_000  # a key may come in any mix of cases
    # What a character can start: not yet known, no form, a form, or a form's key.
    UNKNOWN = 0
    NOTHING = 1
    FORM = 2
    KEY = 4
    IN_WORD = 8  # added for an ASCII letter that starts nothing but keys


cdef struct Candidates:
    Py_ssize_t searched  # how far the text has been searched
    Py_ssize_t count
    Py_ssize_t places[2 * MOST_WORDS]


# A character at each of the widths in which Python stores a str.
ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef inline str caught(Text text, Py_ssize_t group):
    return text.text[text.starts[group]:text.ends[group]]


cdef class Finder:
    """Finds one form.

    read_words: called at the first match. What it returns takes a match's values and its text, and
        gives the replacement, or None to decline.
    """

    cdef object read_words, say
    cdef dict remembered
    cdef uint16_t[SIGHTINGS] sightings  # by a match's hash: more bits of it, and a bit for "twice"
    cdef readonly list groups
    # As a shape's node has them.
    cdef uint64_t after_digits
    cdef bint needs_digit

    def __init__(self, read_words):
        self.read_words, self.after_digits = read_words, ~<uint64_t>0
        self.remembered = {}

    cdef Py_ssize_t match(self, Text text, Py_ssize_t start) except -2:
        """The end of the form at `start`, or -1. Its groups are left in `text`."""
        raise NotImplementedError

    cdef dict values(self, Text text):
        """What each group holds, or None if one of them has no value."""
        cdef dict values = {}
        cdef Py_ssize_t index
        for index in range(len(self.groups)):
            if 0 <= text.starts[index] < text.ends[index]:
                value = (<object>text.readers[index])(caught(text, index))
                if value is None:
                    return None
                values[self.groups[index]] = value
        return values

    cdef object replacement(self, Text text, Py_ssize_t start, Py_ssize_t end):
        cdef Py_ssize_t index
        cdef size_t layout = 0
        key = written = text.text[start:end]
        for index in range(len(self.groups)):
            if text.starts[index] >= 0:
                layout = 31 * (31 * (31 * layout + index) + text.starts[index] - start) + 1
                if text.starts[index] < start or text.ends[index] > end:
                    key = (key, caught(text, index))
        key = (key, layout)
        found = self.remembered.get(key, self)
        if found is self:
            if self.say is None:
                self.say = self.read_words()
            values = self.values(text)
            found = None if values is None else self.say(values, written)
            if len(self.remembered) == MOST_REMEMBERED:
                self.remembered.clear()
            if self.was_seen_twice(hash(key)) or len(self.remembered) < FIRST_REMEMBERED:
                self.remembered[key] = found
        return found

    cdef bint was_seen_twice(self, size_t hashed) noexcept:
        """Counts a sighting of a match, and tells whether there were two before."""
        cdef uint16_t once = hashed // SIGHTINGS << 1, before = self.sightings[hashed % SIGHTINGS]
        self.sightings[hashed % SIGHTINGS] = once | (before >> 1 == once >> 1)
        return before == once | 1

    def values_in(self, str written not None, bint spaced):
        """The groups, if the form is the whole of a text."""
        cdef Text text = Text(written, spaced)
        return self.values(text) if self.match(text, 0) == text.length else None


@cython.final
cdef class ShapeFinder(Finder):
    cdef Node first

    def __init__(self, read_words, Node first, list groups):
        if len(groups) > MOST_GROUPS:
            raise ValueError(f"a form may have {MOST_GROUPS} groups at most")
        Finder.__init__(self, read_words)
        self.first, self.groups = first, groups
        self.after_digits, self.needs_digit = first.after_digits, first.needs_digit

    cdef Py_ssize_t match(self, Text text, Py_ssize_t start) except -2:
        cdef Py_ssize_t index
        for index in range(len(self.groups)):
            text.starts[index] = -1
        text.start = start
        return self.first.match(text, start)


@cython.final
cdef class PatternFinder(Finder):
    """A regular expression. `compiled()` gives it, on first use."""

    cdef object compiled, pattern
    cdef list readers

    def __init__(self, read_words, compiled, dict readers):
        if len(readers) > MOST_GROUPS:
            raise ValueError(f"a form may have {MOST_GROUPS} groups at most")
        Finder.__init__(self, read_words)
        self.compiled, self.groups, self.readers = compiled, list(readers), list(readers.values())

    cdef Py_ssize_t match(self, Text text, Py_ssize_t start) except -2:
        if self.pattern is None:
            self.pattern = self.compiled()
        return self.take_groups(text, self.pattern.match(text.text, start))

    cdef Py_ssize_t take_groups(self, Text text, found) except -2:
        cdef Py_ssize_t index
        if found is None:
            return -1
        for index in range(len(self.groups)):
            text.starts[index], text.ends[index] = found.span(self.groups[index])
            text.readers[index] = <void*>self.readers[index]
        return found.end()

    def values_in(self, str written not None, bint spaced):
        cdef Text text = Text(written, spaced)
        found = self.compiled().fullmatch(written)
        return self.values(text) if self.take_groups(text, found) >= 0 else None


@cython.final
cdef class Scanner:
    """Tries a locale's forms over a text.

    index: a `FormIndex`, which says where each form may start.
    suffix_marks: letters after one of these belong to the number's last word, as in Turkish 5'te.
        `with_suffix(replacement, letters)` then gives the replacement.
    """

    cdef object index, with_suffix
    cdef Keys keys
    cdef bint spaced
    cdef str suffix_marks
    cdef dict finders  # by the code point or the key that they start with
    cdef uint8_t[0x10000] starts

    def __init__(self, index, bint spaced, str suffix_marks, with_suffix):
        self.index, self.keys, self.spaced = index, Keys(index.keys), spaced
        self.suffix_marks, self.with_suffix = suffix_marks, with_suffix
        self.finders = {}

    def find(self, str given not None):
        """(start, end, replacement) for each number, in order."""
        cdef Text text = Text.__new__(Text, given, self.spaced)
        cdef Candidates found
        cdef Py_ssize_t index, place, end = -1
        cdef list edits = []
        found.searched = 0
        while found.searched < text.length:
            if text.kind == 1:
                find_candidates(self, <uint8_t*>text.data, text.length, &found)
            elif text.kind == 2:
                find_candidates(self, <uint16_t*>text.data, text.length, &found)
            else:
                find_candidates(self, <uint32_t*>text.data, text.length, &found)
            for index in range(found.count):
                place = found.places[index]
                if end <= place < text.length and (edit := self.edit_at(text, place, end)):
                    edits.append(edit)
                    end = edit[1]
        return edits

    cdef tuple edit_at(self, Text text, Py_ssize_t place, Py_ssize_t last_end):
        cdef Py_UCS4 character = at(text, place)
        cdef uint8_t starts = self.starts[<int>character] or self.learn(character)
        if starts & KEY:
            if not inside_word(text, place) and (finders := self.keyed_finders(text, place)):
                return self.read(text, place, finders)
        elif starts & FORM:
            if place == last_end or not (is_digit(character) and is_digit(at(text, place - 1))):
                return self.read(text, place, self.finders[<int>character])
        return None

    cdef list keyed_finders(self, Text text, Py_ssize_t place):
        """The forms that start with the longest key at a place, or with the start of that key."""
        cdef Py_ssize_t end = self.keys.longest_at(text, place, text.length + 1)
        if end < 0:
            return None
        key = text.text[place:end]
        finders = self.finders.get(key)
        if finders is None:
            finders = self.index.at_key(key)
            if len(self.finders) < MOST_KEYS:
                self.finders[key] = finders
        return finders

    cdef uint8_t learn(self, Py_UCS4 character) except 0:
        finders, only_at_keys = self.index.at_character(character)
        cdef uint8_t starts = NOTHING if not finders else KEY if only_at_keys else FORM
        if starts != FORM and character < 128 and character.isalpha():
            starts |= IN_WORD
        self.finders[<int>character], self.starts[<int>character] = finders, starts
        return starts

    cdef tuple read(self, Text text, Py_ssize_t start, list finders):
        cdef Py_ssize_t end, suffix_end
        cdef Finder finder
        cdef uint64_t after_digits = 0
        if is_digit(at(text, start)):
            end = digits_end(text, start)
            after_digits = character_bit(at(text, end))
            after_digits |= character_bit("0") if is_digit(at(text, end + 1)) else 0
        for finder in finders:
            if after_digits and not after_digits & finder.after_digits:
                continue
            if finder.needs_digit and not text.holds_digit():
                continue
            end = finder.match(text, start)
            if end > start and (replacement := finder.replacement(text, start, end)) is not None:
                if at(text, end) in self.suffix_marks:
                    suffix_end = end + 1
                    while classes_of(at(text, suffix_end)) & LETTER and suffix_end - end < 30:
                        suffix_end += 1
                    if suffix_end > end + 1:
                        replacement = self.with_suffix(replacement, text.text[end + 1:suffix_end])
                        end = suffix_end
                return start, end, replacement
        return None


cdef void find_candidates(
    Scanner scanner, const Unit* text, Py_ssize_t length, Candidates* found
) noexcept:
    """The next places where a form may start. Most text is ASCII words that open no key.

    Neither loop has a branch on the text, which the processor would often guess wrong.
    """
    cdef const uint8_t* starts = scanner.starts
    cdef Py_ssize_t[MOST_WORDS] ends
    cdef uint32_t[MOST_WORDS] hashes
    cdef Py_ssize_t index, word = found.searched, place = word, words = 0, count = 0
    cdef uint32_t point, outside, mixed = 0
    # The NUL that ends a str ends its last word.
    while place <= length and words < MOST_WORDS:
        point = text[place]
        outside = point >= 0x10000 or not starts[point] & IN_WORD
        ends[words], hashes[words] = place, mixed
        words += outside
        mixed = mix_in(mixed, point | 32) & (outside - 1)
        place += 1
    for index in range(words):
        point = text[ends[index]]
        found.places[count] = word
        # A letter that ended the word belongs to it, and its hash then says nothing.
        count += (word < ends[index]) & (may_open(scanner.keys, hashes[index]) | (point >= 65))
        found.places[count] = ends[index]
        count += point < 0x10000 and starts[point] != NOTHING
        word = ends[index] + 1
    found.searched, found.count = place, count
