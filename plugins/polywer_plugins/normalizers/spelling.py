"""Writes the accepted spellings of a word in one way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any, NotRequired, TypedDict

from polywer.plugin import (
    Either,
    Normalizer,
    Option,
    Readings,
    Replacement,
    Rule,
    Settings,
    SettingsError,
    Wording,
    Words,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import (
    Regex,
    Word,
    at_least,
    fills_from_find,
)

# A longer word is a recognizer's loop, and not a drawn-out word.
_LONGEST_HELD = 40
_HELD = "a-zà-ӿ"
# A letter three times in a row, in a word that is no Roman numeral and no grade such as AAA.
_IS_HELD = re.compile(rf"(?![ivxlcdm]+$|(.)\1+$)[{_HELD}]*?([{_HELD}])\2\2[{_HELD}]*$").match


def _family(name: str, family: Mapping[str, Any]) -> dict[str, str]:
    """Each stem with each prefix and ending, mapped to the same with its letters swapped."""
    place = f"spelling.families.{name}"
    old, new = family["swap"]
    prefixes = ["", *family.get("prefixes", "").split()]
    endings = [ending.strip("-") for ending in family.get("endings", "-").split()]
    variants: dict[str, str] = {}
    for stem in family["stems"].split():
        head, found, tail = stem.rpartition(old)
        if not found:
            raise SettingsError(f"{place}: the stem {stem!r} does not hold {old!r}.")
        variants |= {
            prefix + stem + ending: prefix + head + new + tail + ending
            for prefix in prefixes
            for ending in endings
        }
    return variants


def _shortened(word: str) -> Wording:
    """A word with each held letter written once or twice: "sooo" is "so", and "goood" "good"."""
    runs = [(letter, len(list(run))) for letter, run in groupby(word)]
    return tuple(Either(letter, letter * 2) if n > 2 else letter * n for letter, n in runs)


def _rules(settings: Settings) -> Iterator[Rule]:
    variants: dict[str, str] = {}
    for name, family in settings["families"].items():
        variants |= _family(name, family)
    variants |= settings["words"]
    patterns = settings["patterns"].values()
    rewrites = [(rule["holding"], rule["find"], rule["put"]) for rule in patterns]

    def respell(word: str) -> str:
        if word in variants:
            return variants[word]
        if "'" in word:
            stem, mark, ending = word.partition("'")
            return respell(stem) + mark + ending
        for holding, find, put in rewrites:
            if holding in word:
                word = compile_pattern(find).sub(put, word)
        return word

    lengthened = settings["lengthened"]

    # Most words hold none of this, and one search for it is far quicker than the rest.
    clues = ["'", r"(.)\1\1", *(re.escape(holding) for holding, _, _ in rewrites)]
    has_clue = re.compile("|".join(clues)).search

    def replace(word: str) -> Replacement | None:
        if not has_clue(word):
            return variants.get(word)
        if lengthened and len(word) <= _LONGEST_HELD and _IS_HELD(word) and word not in variants:
            return Readings(word, _shortened(word))
        return respell(word)

    # In a script without spaces a "word" is a whole phrase, which seldom recurs and so misses the
    # cache. `holding` skips those that lack the characters to be replaced.
    needed = [*variants, *(holding for holding, _, _ in rewrites)]
    holding = None
    if not settings.spaced and all(needed):
        holding = f"[{_HELD}{first_characters(needed) if needed else ''}]"
    if needed or lengthened:
        yield Words(replace, holding)


class _Family(TypedDict):
    swap: Annotated[list[str], at_least(2)]
    stems: str
    prefixes: NotRequired[str]
    endings: NotRequired[str]


class _Rewrite(TypedDict):
    holding: str
    find: Regex
    put: str


SPELLING = Normalizer(
    name="spelling",
    summary="the accepted spellings of a word made one",
    revision=2,
    options={"lengthened": Option(True, "whether a drawn-out word, such as sooo, matches")},
    data={"words": {}, "families": {}, "patterns": {}},
    schema={
        "words": dict[Word, str],
        "families": dict[Word, _Family],
        "patterns": dict[Word, Annotated[_Rewrite, fills_from_find("put")]],
    },
    build=_rules,
)
