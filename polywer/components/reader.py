"""The component that reads one file format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from polywer.sources.source import Source
    from polywer.values.segments import Segment

# What a format's segments are, which decides how two files are paired.
#   lines       utterances that are known only by their place in the file
#   utterances  each has an `id`
#   document    pieces of one recording, cut anywhere
#   turns       each has a `recording`, and most have times and a speaker
#   words       as turns, but a word each, to be shared out among the reference's turns by time
#   table       rows: the reader fills `columns` and `line`, and polywer picks the text
Shape: TypeAlias = Literal["lines", "utterances", "document", "turns", "words", "table"]


class Fit(IntEnum):
    """How sure a reader is, from the content, that a file is its own."""

    NO = 0
    FALLBACK = 1  # only if no other reader claims the content or the name
    LIKELY = 2
    CERTAIN = 3


@dataclass(frozen=True, kw_only=True)
class Reader:
    """A file format.

    Attributes:
        name, summary: the name that --input-format takes, and a line for listings.
        shape: what its segments are, which decides how two files are paired.
        binary: whether its files are not text.
        read: yields the segments. It may be called more than once for a file.
        recognize: looks at `source.head`, or at `source.magic` if the format is binary.
        suffixes: in lower case, with the dot. They decide where the content does not.
    """

    name: str
    summary: str
    read: Callable[[Source], Iterable[Segment]]
    shape: Shape = "document"
    recognize: Callable[[Source], Fit] = lambda source: Fit.NO
    suffixes: Sequence[str] = ()
    binary: bool = False


@dataclass(frozen=True)
class NotText:
    """A cell that must not be scored, such as a spreadsheet's error.

    Attributes:
        what: describes it in a message, after "holds".
        value: stands for it in columns that hold no transcript.
    """

    what: str
    value: str = "#ERROR"

    def __str__(self) -> str:
        return self.value
