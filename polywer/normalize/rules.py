"""The rules that a normalizer is made of, and the readings that they can offer.

Rules run in order, each on the output of the one before. Once a rule has made `Readings`, later
rules see the text before it, the text after it and each of its wordings apart. So a rule may word
its readings freely ("Twenty-five") and leave case and punctuation to the steps that follow.

A *class* is a character class of the `regex` library, version 1, such as `[\\p{Sc}0-9]`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from polywer.matching.readings import AnyWords as AnyWords
from polywer.matching.readings import Either as Either
from polywer.matching.readings import Loose as Loose
from polywer.matching.readings import Numeral as Numeral
from polywer.matching.readings import Readings as Readings

if TYPE_CHECKING:
    import regex
    from regex import Match


@lru_cache(maxsize=4096)
def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """Returns `pattern`, compiled by the `regex` library in version 1.

    It is cached, so call it where the pattern is used. Raises `regex.error` for a bad pattern.
    """
    import regex

    return regex.compile(pattern, regex.V1)


# A tuple is its parts, one after another. Spaces inside a wording do not count when it is matched.
Wording: TypeAlias = "str | Either | Loose | Numeral | tuple[Wording, ...]"
# A tuple is its parts, joined with nothing between them.
Replacement: TypeAlias = "str | Readings | tuple[Replacement, ...]"

# Stands in a raw text at a change of speaker or a pause. No rule or reading reaches across it.
BREAK = "\u2029"


@dataclass(frozen=True, slots=True)
class Characters:
    """Replaces single characters. A function is asked once about each one in the class `among`.

    Attributes:
        replace: a table, or that function.
        in_bulk: the function is given several characters, a line each, and answers in as many
            lines.
    """

    replace: Mapping[str, str] | Callable[[str], str]
    among: str | None = None
    in_bulk: bool = False


@dataclass(frozen=True, slots=True)
class Words:
    """Replaces whole runs of non-space characters. None leaves a word as it is.

    With `holding`, only words that hold a character of that class are looked at.

    Attributes:
        replace: a table, or a function of the word.
    """

    replace: Mapping[str, Replacement] | Callable[[str], Replacement | None]
    holding: str | None = None


@dataclass(frozen=True, slots=True)
class Pattern:
    """Replaces matches of a regular expression (`regex`, version 1), from left to right.

    Attributes:
        pattern: the expression's source.
        replace: plain text, or a function that returns None to decline. Its answers are remembered,
            so they must depend on the match's groups alone: capture any context that matters.
        starts, words: where a match can start, which is all that makes a pattern cheap. It is tried
            at each character of the class `starts`, and at each whole run of letters that is one of
            `words` (as given, in upper case, or in title case if given in lower). With neither, it
            is tried everywhere.
        followed_by: it is tried only where a character of this class comes next: after the
            character of `starts`, or without `starts` after the word.
        within_word: the pattern neither matches white space nor looks past it, so it can be run
            once for each distinct word.
    """

    pattern: str
    replace: str | Callable[[Match[str]], Replacement | None]
    starts: str | None = None
    words: Collection[str] = ()
    within_word: bool = False
    followed_by: str | None = None


@dataclass(frozen=True, slots=True)
class FirstOf:
    """Runs `patterns` in one scan. At each place, the first to match and not decline wins."""

    patterns: Sequence[Pattern]


@dataclass(frozen=True, slots=True)
class Edits:
    """Replaces the stretches that a function finds, for a step that has a scanner of its own.

    Attributes:
        find: gives a list of (start, end, replacement) in order and without overlap, or None.
        holding: only a text that holds a character of this class is looked at.
    """

    find: Callable[[str], list[tuple[int, int, Replacement]] | None]
    holding: str | None = None


@dataclass(frozen=True, slots=True)
class EditAt:
    """Asks a function at each character of the class `starts`, so that it need not scan the text.

    Attributes:
        find: is given the text and the offset, and gives (start, end, replacement) or None. The
            edit may start before the offset. One that overlaps the edit before it is left out.
        starts: a class, or two spaces for each space that follows another.
        followed_by: it is asked only where a character of this class comes next.
    """

    find: Callable[[str, int], tuple[int, int, Replacement] | None]
    starts: str
    followed_by: str | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """Runs `rewrite` on a whole text; with `holding`, only if it has a character of that class.

    `holding` may also be two spaces, for a text that has two in a row.
    """

    rewrite: Callable[[str], str]
    holding: str | None = None


@dataclass(frozen=True, slots=True)
class Unspaced:
    """Leaves no space beside a character of the class `among` in the finished text."""

    among: str


@dataclass(frozen=True, slots=True)
class Offers:
    """Lays other wordings over the finished text, which stays as it is.

    `find` yields (start, end, wording). It is called only for pairs that differ, and no rule is run
    on its wordings. With `holding`, it is called only for a text with a character of that class.
    """

    find: Callable[[str], Iterable[tuple[int, int, Wording]]]
    holding: str | None = None


@dataclass(frozen=True, slots=True)
class Joins:
    """Lets finished words match words that differ from them only in where the spaces fall.

    `allows` is given the words of each side, such as ("health", "care") and ("healthcare",).
    """

    allows: Callable[[tuple[str, ...], tuple[str, ...]], bool]


@dataclass(frozen=True, slots=True)
class Alike:
    """Finds the same speech in two spellings, at places that are still errors after readings.

    Attributes:
        find: is given (reference, start, end, hypothesis, start, end): the two finished texts, and
            the offsets of one run of errors in each. It yields (reference start, end, hypothesis
            start, end) for each stretch that is the same speech. It may reach three words, or ten
            characters, beyond the run.
        holding: only a run that holds a character of this class, on either side, is looked at.
        also_holding: the run must hold a character of this class as well.
    """

    find: Callable[[str, int, int, str, int, int], Iterable[tuple[int, int, int, int]]]
    holding: str | None = None
    also_holding: str | None = None


@dataclass(frozen=True, slots=True)
class Distinct:
    """Counts a difference that earlier rules erased, such as two vowel marks that disagree.

    Attributes:
        find: is given the reference and the hypothesis as they were written, and the hypothesis as
            it would be scored. It yields (start, end, text) to replace stretches of the last, in
            order. Later rules are run on each such text.
        holding: it is asked only if both texts, as written, hold a character of this class.
    """

    find: Callable[[str, str, str], Iterable[tuple[int, int, str]]]
    holding: str | None = None


@dataclass(frozen=True, slots=True)
class Dictation:
    """Lets a hypothesis's `Readings.digits` be read one by one where the reference dictates digits.

    Attributes:
        words: the words for each digit from "0" to "9", the default first. The later rules run on
            them. A function that gives them is called when they are first needed.
    """

    words: Mapping[str, Sequence[str]] | Callable[[], Mapping[str, Sequence[str]]]


@dataclass(frozen=True, slots=True)
class WordNetworks:
    """A step may yield this among its rules, to have both texts aligned as sclite aligns them.

    Alternations then hold on both sides, and a lone `@` is no word.

    Attributes:
        optional: a (word) in round brackets is a hit if the other side lacks it.
        fragments: a word that starts or ends with a hyphen matches any word that it is a part of.
    """

    optional: bool = False
    fragments: bool = False


@dataclass(frozen=True, slots=True)
class WordSeparator:
    """Declares a `mark` that CER counts as a character, and that word tokenizers see as a space."""

    mark: str


# The rules that make a finished text, and those that compare two finished texts.
EditingRule: TypeAlias = Characters | Words | Pattern | FirstOf | Edits | EditAt | Text | Unspaced
MatchingRule: TypeAlias = Offers | Joins | Alike | Distinct | Dictation
Rule: TypeAlias = EditingRule | MatchingRule
