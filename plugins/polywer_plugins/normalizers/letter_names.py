"""Lets an acronym match the names of its letters in the locale's own script."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Either, Loose, Normalizer, Pattern, Readings, Rule, Settings
from polywer_plugins.normalizers.locale_data import first_characters, listed
from polywer_plugins.schemas import (
    Character,
    Wordings,
)

if TYPE_CHECKING:
    from regex import Match

# Longer runs of letters are words, which nobody spells out.
_LONGEST = 6


def _rules(settings: Settings) -> Iterator[Rule]:
    names = {letter: Either(*listed(said)) for letter, said in settings["names"].items()}

    def replace(match: Match[str]) -> Readings:
        # Loose, because a letter's name may also be a numeral, as with E and 2 in Korean.
        return Readings(match[0], Loose(tuple(names[letter] for letter in match[0])))

    if names:
        letters = first_characters(names)
        # The L of "L'attacco" is a word.
        pattern = rf"(?<!\p{{LC}}'?){letters}{{1,{_LONGEST}}}+(?!['\p{{LC}}])"
        yield Pattern(pattern, replace, starts=letters, within_word=True)


LETTER_NAMES = Normalizer(
    name="letter_names",
    summary="an acronym matches the names of its letters in another script",
    data={"names": {}},
    schema={"names": dict[Character, Wordings]},
    build=_rules,
)
