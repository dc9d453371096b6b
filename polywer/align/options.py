import enum


class Split(enum.IntEnum):
    """How the aligner cuts a string into tokens."""

    WORDS = 0  # as str.split() does
    CHARACTERS = 1  # every code point
    CHARACTERS_NO_SPACE = 2  # every code point but white space


class Costs(enum.IntEnum):
    """Which alignment is the best."""

    UNIT = 0  # fewest edits, then most hits
    SCLITE = 1  # a substitution costs 4, a deletion or an insertion 3
