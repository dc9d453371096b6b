"""What a rule gives for a span that can be said in several ways. Compiled, as texts hold many.

A *wording* is a str, an `Either`, a `Loose`, a `Numeral`, or a tuple of wordings that follow one
another. Spaces inside a wording do not count when it is matched.
"""

cimport cython


@cython.no_gc
cdef class Either:
    """Any one of its `options`. An empty string among them makes the rest optional."""

    def __init__(self, *options):
        self.options = options

    def __repr__(self):
        return f"Either{self.options!r}"


@cython.no_gc
cdef class Loose:
    """A `wording` that different numbers share, such as "one fifty" for 150, 1:50 and $1.50.

    Whatever is said by way of it matches words only, never a `numeric` span.
    """

    def __init__(self, wording):
        self.wording = wording

    def __repr__(self):
        return f"Loose({self.wording!r})"


@cython.final
@cython.no_gc
cdef class Numeral:
    """The `wording` of one number that was written in digits, such as "fifty" for "50".

    Two numerals match whole if their `value` is the same, whatever their words, and otherwise not
    at all. Of nested numerals, the outermost counts.
    """

    def __init__(self, str value not None, wording):
        self.value, self.wording = value, wording

    def __repr__(self):
        return f"Numeral({self.value!r}, {self.wording!r})"


@cython.final
cdef class AnyWords:
    """The `others` of an empty span in a reference, for speech that nobody could make out.

    Up to `most` words that the hypothesis inserts at that place are dropped. Where the unit is the
    character, the limit is `most * characters_per_word` characters.
    """

    def __init__(self, Py_ssize_t most, Py_ssize_t characters_per_word=3):
        self.most, self.characters_per_word = most, characters_per_word

    def __repr__(self):
        return f"AnyWords({self.most}, {self.characters_per_word})"


cdef class Readings:
    """A span that can be said in several ways.

    Attributes:
        default: what stands in the text. It may hold smaller `Readings`, and it may be empty.
        others: its other wordings, such as "fifteen hundred" for 1,500. A function that gives them
            is called only if the span is near an error.
        numeric: the span was written in digits. No match starts or ends inside its default.
        reference_only: the other wordings hold in a reference, and not in a hypothesis.
        value: the one number that the default says, such as "25", "1.5" or "3:30". The default is
            then a `Numeral`. Where two values differ and their words agree, this text is scored.
        digits: the span's digits, 0 to 9, if they may have been dictated one by one. See
            `Dictation`.
        text: the default as plain text, with the default of each span in it.
    """

    def __init__(
        self, default, others=None, bint numeric=False, bint reference_only=False,
        str value=None, str digits not None="",
    ):
        self.default, self.others = default, others
        self.numeric, self.reference_only = numeric, reference_only
        self.value, self.digits = value, digits

    @property
    def text(self):
        return default_text(self.default)

    def __repr__(self):
        rest = self.others, self.numeric, self.reference_only, self.value, self.digits
        return f"Readings{(self.default, *rest)!r}"


cdef str default_text(replacement):
    if isinstance(replacement, Readings):
        return default_text((<Readings>replacement).default)
    if isinstance(replacement, tuple):
        return "".join([default_text(part) for part in replacement])
    return str(replacement)
