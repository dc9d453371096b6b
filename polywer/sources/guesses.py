"""How a reader asks whether part of a file was spoken. `polywer.inputs.guessing` answers."""

from enum import IntEnum

# What may look like speech without being it, as --spoken and --unspoken name it.
KINDS = {
    "ids": "ids or line numbers",
    "labels": "speaker labels",
    "sounds": "descriptions of sounds",
    "struck": "struck-out text",
    "times": "timestamps",
    "titles": "a title or header",
}

# The kind of text, and the reader's name for the group within that kind that is decided together.
Guess = tuple[str, str]


class Unspoken(IntEnum):
    """How likely it is, from one file alone, that some of its text was not spoken.

    Without another side to compare with, what is `PROBABLE` or `LIKELY` is left out.
    """

    UNLIKELY = 0
    SLIGHT = 1
    POSSIBLE = 2
    PROBABLE = 3
    LIKELY = 4
