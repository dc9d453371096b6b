"""Mends words typed in two alphabets, such as a Cyrillic word with a Latin c in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Normalizer, Rule, Settings, Words, compile_pattern
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import Character

if TYPE_CHECKING:
    from regex import Match


def _rules(settings: Settings) -> Iterator[Rule]:
    to_native = dict(settings["latin"])
    # Of two Latin letters with one double, the first is the usual one.
    to_latin = {native: latin for latin, native in reversed(to_native.items())}

    def mend(match: Match[str]) -> str:
        word = match[0]
        latin = compile_pattern(r"\p{Latin}").findall(word)
        native = compile_pattern(r"\P{Latin}").findall(word)
        ways = [(latin, to_native), (native, to_latin)]
        # The fewer letters are the likelier strays.
        for strays, doubles in sorted(ways, key=lambda way: len(way[0])):
            if all(letter in doubles for letter in strays):
                return "".join(doubles.get(letter, letter) for letter in word)
        return word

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
