# cython: boundscheck=False, wraparound=False
"""The parts that a written shape is made of. shape_compiler.py links them into a graph.

`match` tries a node and all that follow it, and gives the offset at which they end, or -1.
"""

cimport cython

from polywer_plugins.normalizers.numbers.keys cimport Keys
from polywer_plugins.normalizers.numbers.notation cimport Notation
from polywer_plugins.normalizers.numbers.primitives cimport Read, reader_named
from polywer_plugins.normalizers.numbers.text cimport (
    CURRENCY_SIGN, DIGIT, LATIN, LETTER, LOWER, UPPER, classes_of, cuts_word, digits_end,
    inside_word, is_digit, lowered,
)


cdef uint64_t ANY = ~<uint64_t>0
# The primitives that read a whole run of digits, and go past a mark only to another digit.
cdef set WHOLE_RUNS = {"digits", "integer", "number", "decimal", "grouped", "marked_digits", "list"}


cdef uint64_t bits_of(characters) except? 0:
    cdef uint64_t bits = 0
    for character in characters:
        bits |= character_bit(character)
    return bits


cdef uint64_t DIGITS = bits_of("0123456789")


cdef class Node:
    """By itself, the end of a shape.

    Two rough sets of characters rule out most matches before they are tried.

    firsts: those that a match can start with.
    after_digits: if it starts with digits, those that can end their run. It has the digit 0 if the
        match can go on past any mark that stands before another digit.
    needs_digit: it matches in no text that lacks digits.
    """

    def __cinit__(self):
        self.firsts = self.after_digits = ANY

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        return place


cdef void lead_to(Node node, Node following) noexcept:
    node.next, node.needs_digit = following, following.needs_digit


cdef void start_with(Node node, uint64_t firsts) noexcept:
    node.firsts, node.after_digits = firsts, ANY if firsts & DIGITS else 0


cdef void start_as(Node node, Node other) noexcept:
    node.firsts, node.after_digits = other.firsts, other.after_digits


@cython.final
cdef class Literal(Node):
    """Text in any case. It ends no word early."""

    cdef str literal

    def __init__(self, str literal, Node following):
        self.literal = literal.lower()
        lead_to(self, following)
        start_with(self, bits_of(self.literal[:1]))

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_UCS4 character
        cdef Py_ssize_t end = place
        for character in self.literal:
            if lowered(at(text, end)) != character:
                return -1
            end += 1
        if cuts_word(text, place) or inside_word(text, end):
            return -1
        return follow(self.next, text, end)


@cython.final
cdef class Key(Node):
    """A spelling of a table, the longest first."""

    cdef Keys keys

    def __init__(self, Keys keys, Node following):
        self.keys = keys
        lead_to(self, following)
        start_with(self, keys.firsts)

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_ssize_t found, end = text.limit + 1
        while (end := self.keys.longest_at(text, place, end)) >= 0 and not cuts_word(text, place):
            if (found := follow(self.next, text, end)) >= 0:
                return found
        return -1


@cython.final
cdef class Range(Node):
    """A whole run of digits from `low` to `high`, of which `shortest` or more are written."""

    cdef long long low, high
    cdef Py_ssize_t shortest, longest

    def __init__(self, str low, str high, Node following):
        self.low, self.high = int(low), int(high)
        lead_to(self, following)
        self.shortest, self.longest = len(low), len(high)
        self.firsts, self.after_digits, self.needs_digit = DIGITS, following.firsts, True

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_ssize_t index, end = digits_end(text, place)
        cdef long long value = 0
        if not self.shortest <= end - place <= self.longest or is_digit(at(text, place - 1)):
            return -1
        for index in range(place, end):
            value = 10 * value + <int>at(text, index) - 48
        return follow(self.next, text, end) if self.low <= value <= self.high else -1


@cython.final
cdef class Primitive(Node):
    """A function of primitives.pyx, by its name."""

    cdef Read read
    cdef Notation notation

    def __init__(self, str name, Notation notation, Node following):
        self.read, self.notation = reader_named(name), notation
        lead_to(self, following)
        if name in WHOLE_RUNS:
            self.firsts, self.after_digits = DIGITS, following.firsts | character_bit("0")
        self.needs_digit |= name in WHOLE_RUNS or name in ("amount", "dictated")

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_ssize_t end = self.read(self.notation, text, place)
        return -1 if end < 0 else follow(self.next, text, end)


@cython.final
cdef class Character(Node):
    """One character that is of some `classes` or is `listed`, and is not in `unless`."""

    cdef int classes
    cdef str listed, unless

    def __init__(self, int classes, str listed, str unless, Node following):
        self.classes, self.listed, self.unless = classes, listed, unless
        lead_to(self, following)
        self.needs_digit |= classes == DIGIT and not listed
        if not classes & ~DIGIT:
            start_with(self, bits_of(listed) | (DIGITS if classes else 0))

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_UCS4 character = at(text, place)
        if (classes_of(character) & self.classes or character in self.listed) and (
            character not in self.unless
        ):
            return follow(self.next, text, place + 1)
        return -1


@cython.final
cdef class Expression(Node):
    """A regular expression that the locale gave. `compiled()` is asked for it on first use."""

    cdef object compiled

    def __init__(self, compiled, Node following):
        self.compiled = compiled
        lead_to(self, following)

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        found = self.compiled().match(text.text, place, text.limit)
        return follow(self.next, text, found.end()) if found else -1


@cython.final
cdef class Alternatives(Node):
    cdef list options

    def __init__(self, list options):
        cdef Node option
        self.options = options
        start_with(self, 0)
        self.needs_digit = True
        for option in options:
            self.firsts |= option.firsts
            self.after_digits |= option.after_digits
            self.needs_digit &= option.needs_digit

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_ssize_t index, end
        cdef uint64_t bit = character_bit(at(text, place))
        for index in range(len(self.options)):
            if (<Node>self.options[index]).firsts & bit:
                if (end := (<Node>self.options[index]).match(text, place)) >= 0:
                    return end
        return -1


@cython.final
cdef class Group(Node):
    """Catches what `inner` matches. A group that is caught twice must be the same text."""

    cdef Node inner
    cdef GroupEnd last

    def __init__(self, Node inner, GroupEnd last):
        self.inner, self.last = inner, last
        start_as(self, inner)
        self.needs_digit = inner.needs_digit

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef Py_ssize_t end, index = self.last.index, start = text.starts[index]
        if start >= 0:
            caught = text.text[start:text.ends[index]]
            if not text.text.startswith(caught, place, text.limit):
                return -1
            return follow(self.last.next, text, place + len(caught))
        text.starts[index] = place
        if (end := self.inner.match(text, place)) < 0:
            text.starts[index] = -1
        return end


@cython.final
cdef class GroupEnd(Node):
    """With `checked`, the match goes on only if `reader` finds a value in the group."""

    cdef Py_ssize_t index
    cdef object reader
    cdef bint checked

    def __init__(self, Py_ssize_t index, reader, bint checked, Node following):
        self.index, self.reader, self.checked = index, reader, checked
        lead_to(self, following)
        start_as(self, following)

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        text.ends[self.index] = place
        text.readers[self.index] = <void*>self.reader
        cdef Py_ssize_t end = self.next.match(text, place)
        if end >= 0 and self.checked and not self.reader(text.text[text.starts[self.index]:place]):
            return -1
        return end


@cython.final
cdef class Limit(Node):
    """The end of a shape that must stand just before a place."""

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        return place if place == text.limit else -1


@cython.final
cdef class Context(Node):
    """Takes no text, and goes on if `inner` is there or, with `wanted` false, if it is not.

    reach: 0 to look ahead; to look behind, the most characters that `inner` can take.
    """

    cdef Node inner
    cdef bint wanted
    cdef Py_ssize_t reach

    def __init__(self, Node inner, bint wanted, Py_ssize_t reach, Node following):
        self.inner, self.wanted, self.reach = inner, wanted, reach
        lead_to(self, following)
        self.needs_digit |= wanted and inner.needs_digit
        start_as(self, following)

    cdef Py_ssize_t match(self, Text text, Py_ssize_t place) except -2:
        cdef bint found = self.behind(text) if self.reach else follow(self.inner, text, place) >= 0
        return follow(self.next, text, place) if found == self.wanted else -1

    cdef bint behind(self, Text text) except -1:
        """Whether `inner` ends where the match started. The longest stretch is tried first."""
        cdef Py_ssize_t start = text.start, limit = text.limit
        cdef bint found = False
        text.start, text.limit = max(start - self.reach, 0), start
        while not found and text.start <= start:
            found = follow(self.inner, text, text.start) >= 0
            text.start += 1
        text.start, text.limit = start, limit
        return found


CLASSES = {
    "any_letter": LETTER,
    "cased": UPPER | LOWER,
    "upper": UPPER,
    "lower": LOWER,
    "latin": LATIN,
    "digit": DIGIT,
    "currency_sign": CURRENCY_SIGN,
}


def classes_of_character(Py_UCS4 character):
    return classes_of(character)
