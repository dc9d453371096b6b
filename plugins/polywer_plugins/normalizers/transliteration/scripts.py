"""Reads the locale's tables of letters and their sounds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import accumulate, count
from typing import Any
from unicodedata import normalize

from polywer.plugin import compile_pattern
from polywer_plugins.normalizers.transliteration.sounds import Inventory, Spelling, matching_ends

# The sounds of some letters, the offset of the next letter, and the cost.
Step = tuple[str, int, int]

# A word of more letters is never said letter by letter.
_LONGEST_ACRONYM = 5
# Anything longer is no word, but a recognizer that is stuck.
_LONGEST_LATIN = 40
# The ? marks that a word may use. A short word is too easily another one, so it gets fewer.
_LETTERS_PER_DOUBT = 3
_MOST_DOUBTS = 4
_VOWEL_LETTERS = frozenset("aeiouy")

_decomposed = partial(normalize, "NFD")


def entries(table: str) -> Iterator[tuple[str, dict[str, int]]]:
    """Each spelling of a table such as "c k = k s?; h = h -", with the cost of each sound."""
    for line in table.splitlines():
        for entry in filter(str.strip, line.partition("#")[0].split(";")):
            spellings, _, sounds = entry.partition(" = ")
            if not sounds.strip():
                raise ValueError(f"write {entry.strip()!r} as 'letters = sounds'.")
            costs = _costs(sounds)
            for spelling in spellings.split():
                yield spelling, costs


def check_table(table: str) -> None:
    """Raises `ValueError` for an entry or a context that cannot be read."""
    import regex

    for spelling, _ in entries(table):
        letters, bracket, context = spelling.partition("(")
        try:
            compile_pattern(bracket + context)
        except regex.error as error:
            raise ValueError(f"cannot read the context of {spelling!r}: {error}.") from None
        if not letters:
            raise ValueError(f"{spelling!r} must start with a letter.")


def _costs(sounds: str) -> dict[str, int]:
    return {sound.strip("-?"): sound.count("?") for sound in sounds.split()}


class _Letters:
    """The ways to sound the letters at a place in a decomposed text."""

    def __init__(self, table: str, shift: Mapping[int, int]) -> None:
        self._by_first: dict[str, list[tuple[str, str, dict[str, int]]]] = {}
        for spelling, sounds in entries(table):
            letters, bracket, context = spelling.partition("(")
            letters = _decomposed(letters.translate(shift))
            context = _decomposed(bracket + context.translate(shift))
            self._by_first.setdefault(letters[0], []).append((letters, context, sounds))

    def sounds(self) -> set[str]:
        listed = (costs for rows in self._by_first.values() for _, _, costs in rows)
        return set("".join(map("".join, listed)))

    def starts_an_entry(self, letter: str) -> bool:
        return letter in self._by_first

    def steps(self, text: str, at: int) -> list[Step]:
        return [
            (sound, at + len(letters), cost)
            for letters, context, sounds in self._by_first.get(text[at : at + 1], ())
            if text.startswith(letters, at)
            and (not context or compile_pattern(context).match(text, at + len(letters)))
            for sound, cost in sounds.items()
        ]

    def steps_over_spaces(self, text: str, at: int) -> list[Step]:
        return [("", at + 1, 0)] if text[at] == " " else self.steps(text, at)


class Script:
    """One script's letters, and how Latin spellings are carried into it."""

    def __init__(self, name: str, data: Mapping[str, Any]) -> None:
        own = data["scripts"][name]
        model = data["scripts"][own["like"]] if "like" in own else {}
        first, last = map(ord, own["block"])
        offset = ord(model["block"][0]) - first if model else 0
        self.shift = {point: point + offset for point in range(first, last + 1) if offset}

        def table(key: str, *common: str) -> str:
            return "\n".join([*common, model.get(key, ""), own.get(key, "")])

        self._native = _Letters(table("letters"), self.shift)
        self._words = _Letters(table("latin", data["latin"]), {})
        self._names = _Letters(data["names"], {})
        self.leading = "".join(table("leading").split())
        self.trailing = table("trailing").strip()
        self.translations = frozenset(table("translations").split())
        self.particles = table("particles").split()
        near = {sound: {sound: 0} for sound in self._native.sounds()}
        for sound, costs in entries(table("near", data["near"])):
            near.get(sound, {}).update(costs)
        self.inventory = Inventory(near, _costs(table("unwritten")))
        self.latin = lru_cache(maxsize=4096)(self._latin)

    def _latin(self, words: str) -> tuple[list[Spelling], int]:
        """Latin words as words and as an acronym, and the ? marks that a match of them may use."""
        letters = _decomposed(words)
        tables = []
        if len(letters) > 1 and not _VOWEL_LETTERS.isdisjoint(letters):
            tables.append(self._words)
        if 1 < len(letters) <= _LONGEST_ACRONYM:
            tables.append(self._names)
        spellings = [Spelling(letters, table.steps_over_spaces, self.inventory) for table in tables]
        return spellings, min(max(map(len, words.split())) // _LETTERS_PER_DOUBT, _MOST_DOUBTS)

    def knows(self, text: str) -> bool:
        """Whether the table has every letter of a text. The Arabic one lacks Uyghur's vowels."""
        letters = filter(str.isalpha, _decomposed(text.translate(self.shift)))
        return all(self._native.starts_an_entry(each) or each in self.leading for each in letters)

    def native_steps(self, text: str, at: int) -> list[Step]:
        """The ways to sound the letters at a place in a shifted and decomposed text."""
        letter = text[at]
        if letter not in self.leading:
            return self._native.steps_over_spaces(text, at)
        # A vowel that is written first is said after one consonant, or after two.
        steps: list[Step] = []
        onsets = [("", at + 1, 0)]
        for _ in range(2):
            onsets = [
                (said + sounds, after, cost + extra)
                for said, place, cost in onsets
                for sounds, after, extra in self._native.steps(text, place)
            ]
            steps += [
                (said + sounds, place + length - 1, cost + extra)
                for said, place, cost in onsets
                for sounds, length, extra in self._native.steps(letter + text[place : place + 4], 0)
            ]
        return steps


class Stretch:
    """The part of `text` from `start` to `end`, in which Latin words can be looked for."""

    def __init__(self, script: Script, text: str, start: int, end: int) -> None:
        self.text, self.leading, self.particles = text, script.leading, script.particles
        self.trailing = script.trailing
        self._script, self._start = script, max(start, 0)
        part = text[self._start : end].translate(script.shift)
        pieces = list(map(_decomposed, part))
        self._places = [0, *accumulate(map(len, pieces))]
        self._offsets = dict(zip(self._places, count(self._start)))
        self._spelling = Spelling("".join(pieces), script.native_steps, script.inventory)

    def ends(self, words: str, start: int) -> set[int]:
        """The offsets where a transliteration of Latin `words` from `start` on can end."""
        if start - self._start >= len(self._places) or len(words) > _LONGEST_LATIN:
            return set()
        spellings, budget = self._script.latin(words)
        places = matching_ends(spellings, self._spelling, self._places[start - self._start], budget)
        return places and {
            end
            for place in places
            if (end := self._offsets.get(place, start)) > start
            and self.text[end - 1] != " "
            and f"{words}={self.text[start:end]}" not in self._script.translations
        }
