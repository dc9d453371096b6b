"""Mends words typed in two alphabets, such as a Cyrillic word with a Latin c in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from polywer.plugin import Normalizer, Rule, Settings, Words, compile_pattern
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import Character

if TYPE_CHECKING:
    from regex import Match


def _swapped(word: str, doubles: Mapping[str, str]) -> str:
    return "".join(doubles.get(letter, letter) for letter in word)


def _rules(settings: Settings) -> Iterator[Rule]:
    to_native = dict(settings["latin"])
    to_latin = {native: latin for latin, native in to_native.items()}

    def mend(match: Match[str]) -> str:
        word = match[0]
        latin = compile_pattern(r"\p{Latin}").findall(word)
        native = compile_pattern(r"\P{Latin}").findall(word)
        if not (latin and native):
            return word
        as_latin, as_native = (_swapped(word, doubles) for doubles in (to_latin, to_native))
        can_be_native = all(letter in to_native for letter in latin)
        if not all(letter in to_latin for letter in native):
            return as_native if can_be_native else word
        # If either script would do, the one with more letters wins. A Roman numeral stays Latin.
        is_numeral = set(as_latin) <= set("IVX")
        if can_be_native and len(latin) <= len(native) and not is_numeral:
            return as_native
        return as_latin

    if to_native:
        yield Words(
            lambda token: compile_pattern(r"\p{LC}+").sub(mend, token),
            holding=first_characters(to_native),
        )


LOOKALIKES = Normalizer(
    name="lookalikes",
    summary="a letter typed for its double in another alphabet is mended",
    data={"latin": {}},
    schema={"latin": dict[Character, Character]},
    build=_rules,
)
