"""Reads the locale's tables of letters and their sounds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from polywer.plugin import compile_pattern
from polywer_plugins.normalizers.transliteration.sounds import matching_ends

if TYPE_CHECKING:
    from polywer_plugins.normalizers.transliteration.sounds import Step

# A word of more letters is never said letter by letter.
_LONGEST_ACRONYM = 5
# Anything longer is no word, but a recognizer that is stuck.
_LONGEST_LATIN = 40
# The ? marks that a word may use. A short word is too easily another one, so it gets fewer.
_LETTERS_PER_DOUBT = 3
_MOST_DOUBTS = 4
_VOWEL_LETTERS = frozenset("aeiouy")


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
            letters = normalize("NFD", letters.translate(shift))
            context = normalize("NFD", bracket + context.translate(shift))
            self._by_first.setdefault(letters[0], []).append((letters, context, sounds))

    def steps(self, text: str, at: int) -> list[Step]:
        return [
            (sound, at + len(letters), cost)
            for letters, context, sounds in self._by_first.get(text[at : at + 1], ())
            if text.startswith(letters, at)
            and (not context or compile_pattern(context).match(text, at + len(letters)))
            for sound, cost in sounds.items()
        ]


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
        self._latin = _Letters(table("latin", data["latin"]), {})
        self._names = _Letters(data["names"], {})
        self.leading = table("leading").strip()
        self.trailing = table("trailing").strip()
        self.translations = frozenset(table("translations").split())
        self.particles = table("particles").split()
        self.unwritten = _costs(table("unwritten"))
        sounds = {sound for _, costs in entries(table("letters")) for sound in "".join(costs)}
        self.near = {sound: {sound: 0} for sound in sounds}
        for sound, costs in entries(table("near", data["near"])):
            self.near.get(sound, {}).update(costs)
        self.latin_steps = lru_cache(maxsize=4096)(self._latin_steps)
        self.first_sounds = lru_cache(maxsize=4096)(self._first_sounds)

    def _latin_steps(self, words: str) -> list[list[list[Step]]]:
        """The steps that sound Latin words as words, and those that spell out an acronym."""
        letters = normalize("NFD", words)
        tables = []
        if len(letters) > 1 and not _VOWEL_LETTERS.isdisjoint(letters):
            tables.append(self._latin)
        if 1 < len(letters) <= _LONGEST_ACRONYM:
            tables.append(self._names)
        return [
            [
                [("", at + 1, 0)] if letter == " " else table.steps(letters, at)
                for at, letter in enumerate(letters)
            ]
            for table in tables
        ]

    def _first_sounds(self, words: str) -> set[str]:
        return {sounds[:1] for steps in self.latin_steps(words) for sounds, _, _ in steps[0]}

    def native_steps(self, text: str, at: int) -> list[Step]:
        """The ways to sound the letters at a place in a shifted and decomposed text."""
        letter = text[at : at + 1]
        if letter == " ":
            return [("", at + 1, 0)]
        if not letter or letter not in self.leading:
            return self._native.steps(text, at)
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
        pieces = [normalize("NFD", letter) for letter in part]
        self._places = [0, *accumulate(map(len, pieces))]
        self._offsets = {place: at for at, place in enumerate(self._places, self._start)}
        self._steps = cache(partial(script.native_steps, "".join(pieces)))

    def _may_start(self, latin: str, place: int) -> bool:
        """A quick test of the first sound, which rules out most places."""
        wanted = self._script.first_sounds(latin)
        for sounds, _, _ in self._steps(place):
            if not sounds or "" in wanted or not wanted.isdisjoint(self._script.near[sounds[0]]):
                return True
        return False

    def ends(self, latin: str, start: int) -> set[int]:
        """The offsets at which a transliteration of `latin` that begins at `start` can end."""
        if start - self._start >= len(self._places) or len(latin) > _LONGEST_LATIN:
            return set()
        script, place = self._script, self._places[start - self._start]
        if not self._may_start(latin, place):
            return set()
        budget = min(max(map(len, latin.split())) // _LETTERS_PER_DOUBT, _MOST_DOUBTS)
        ends = {
            self._offsets.get(end, start)
            for steps in script.latin_steps(latin)
            for end in matching_ends(
                steps, self._steps, place, script.near, script.unwritten, budget
            )
        }
        return {
            end
            for end in ends
            if end > start
            and self.text[end - 1] != " "
            and f"{latin}={self.text[start:end]}" not in script.translations
        }
