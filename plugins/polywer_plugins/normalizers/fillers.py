"""Drops hesitation sounds, and keeps the answers and words that look like them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from polywer.plugin import FirstOf, Normalizer, Option, Pattern, Readings, Rule, Settings, Words
from polywer_plugins.normalizers.broken_words import broken_words
from polywer_plugins.normalizers.locale_data import LETTER, any_pattern, first_characters
from polywer_plugins.normalizers.phrases import offer_phrases
from polywer_plugins.schemas import (
    Regex,
    Word,
)

if TYPE_CHECKING:
    from regex import Match

    from polywer.plugin import Replacement

# A lengthened filler is recognized with up to this many letters added anywhere, or with one letter
# repeated up to this many times.
_MOST_ADDED = 5
_LONGEST_HOLD = 20
_WORD_START = rf"(?<![{LETTER}\d]|{LETTER}')"
_WORD_END = rf"(?![{LETTER}\d]|'{LETTER})"


@cache
def _lengthened(word: str) -> list[str]:
    places = range(len(word))
    added = [(place,) * count for place in places for count in range(_LONGEST_HOLD)]
    # The ways to lengthen a long word are too many to list, and nobody writes them.
    for count in range(_MOST_ADDED + 1 if len(word) <= 3 else 3):
        added += combinations_with_replacement(places, count)
    return [
        "".join(letter * (1 + extra.count(place)) for place, letter in enumerate(word))
        for extra in set(added)
    ]


def _shape(spellings: list[str], hold: str = "+") -> str:
    """The pattern of some spellings, in any case and with any letter held."""
    import regex

    longest_first = sorted(spellings, key=len, reverse=True)
    shapes = ("".join(regex.escape(letter) + hold for letter in each) for each in longest_first)
    return f"(?i-f:{'|'.join(shapes)})"


def _first_words(spellings: list[str]) -> list[str]:
    firsts = {each.replace("-", " ").split()[0] for each in spellings}
    return [word for first in firsts for word in _lengthened(first)]


def _is_one_word(spelling: str) -> bool:
    return "-" not in spelling and " " not in spelling


def _answers(table: Mapping[str, list[str]]) -> Iterator[Pattern]:
    """One pattern for all answers. Separate ones would each be tried at most hesitations."""
    names = [name for name in table if table[name]]

    def replace(match: Match[str]) -> str:
        return names[(match.lastindex or 1) - 1]

    if names:
        shapes = "|".join(f"({_shape(table[name])})" for name in names)
        pattern = f"{_WORD_START}(?:{shapes}){_WORD_END}"
        spellings = [spelling for name in names for spelling in table[name]]
        if whole := [each for each in spellings if _is_one_word(each)]:
            yield Pattern(pattern, replace, words=_first_words(whole))
        if parted := [each for each in spellings if not _is_one_word(each)]:
            # Most hesitations stand before a comma, where no such answer need be tried.
            yield Pattern(pattern, replace, words=_first_words(parted), followed_by=r"[ \-]")


def _patterns(
    table: Mapping[str, list[str]], settings: Settings, *, dropped: bool, whole: bool
) -> Iterator[Pattern]:
    """One pattern for the sounds of a table, which writes each by its name or drops it."""
    names = [name for name in table if table[name]]
    if not names:
        return

    def replace(match: Match[str]) -> Replacement:
        if not dropped:
            return next(name for index, name in enumerate(names) if match[f"sound{index}"])
        if match["doubtful"] is not None:
            return Readings(match[0], "")
        return " " if match["optional"] is None else Readings("", match[0])

    # A match may start at every letter of a recognizer's endless loop, so each must end soon.
    hold = "+" if whole else f"{{1,{_LONGEST_HOLD}}}"
    shapes = (f"(?P<sound{index}>{_shape(table[name], hold)})" for index, name in enumerate(names))
    context = f"(?!{any_pattern(settings['unless'])})"
    for key in ("doubtful", "optional") if dropped else ():
        context += f"(?P<{key}>(?={any_pattern(settings[key])}))?"
    pattern = f"{context}(?:{'|'.join(shapes)})"
    spellings = [spelling for name in names for spelling in table[name]]
    if whole:
        yield Pattern(f"{_WORD_START}{pattern}{_WORD_END}", replace, words=_first_words(spellings))
    else:
        yield Pattern(
            pattern,
            replace,
            starts=first_characters(spellings),
            followed_by=_second_letters(spellings),
        )


def _second_letters(spellings: list[str]) -> str | None:
    """The class of the letters that can come second in a sound. None if a sound needs no second."""
    if min(map(len, spellings)) < 2:
        return None
    letters = "".join(spelling[:2] for spelling in spellings)  # The first one may be held.
    return first_characters(letters.lower() + letters.upper())


def _optional_if_broken_off(word: str) -> Readings | None:
    stem = word.rstrip(",.")
    return Readings(word, "") if stem.endswith("-") and stem[-2:-1].isalpha() else None


def _rules(settings: Settings) -> Iterator[Rule]:
    dropped = settings["mode"] != "keep"
    if dropped and settings["broken_words"]:
        sounds = (spelling for group in settings["sounds"].values() for spelling in group)
        yield broken_words(sounds, settings["whole_words"])
    patterns = [
        *_answers(settings["answers"]),
        *_patterns(settings["sounds"], settings, dropped=dropped, whole=True),
        *_patterns(settings["sounds_anywhere"], settings, dropped=dropped, whole=False),
    ]
    if patterns:
        yield FirstOf(patterns)
    if settings["mode"] == "loose":
        if settings.spaced:
            yield Words(_optional_if_broken_off, holding="[-]")
        yield offer_phrases(dict.fromkeys(settings["phrases"], ""), settings.spaced)


FILLERS = Normalizer(
    name="fillers",
    summary="hesitation sounds and broken-off words dropped",
    revision=2,
    options={
        "mode": Option(
            "drop",
            "drop hesitation sounds, keep them, or also let phrases such as 'you know' be left out",
            ("drop", "keep", "loose"),
        ),
        "broken_words": Option(True, "whether broken-off words are dropped with the sounds"),
    },
    data={
        "sounds": {},
        "sounds_anywhere": {},
        "answers": {},
        "unless": {},
        "doubtful": {},
        "optional": {},
        "phrases": [],
        "whole_words": [],
    },
    schema={
        "sounds": dict[Word, list[Word]],
        "sounds_anywhere": dict[Word, list[Word]],
        "answers": dict[Word, list[Word]],
        "unless": dict[Word, Regex],
        "doubtful": dict[Word, Regex],
        "optional": dict[Word, Regex],
        "phrases": list[Word],
        "whole_words": list[Word],
    },
    build=_rules,
)
