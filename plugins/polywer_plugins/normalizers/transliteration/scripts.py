"""Reads the locale's tables of letters and their sounds."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from polywer.plugin import compile_pattern

from .sounds import Inventory, Letters, Spelling, costs_of

# A word of more letters is never said letter by letter.
_LONGEST_ACRONYM = 5
# The ? marks that a word may use. A short word is too easily another one, so it gets fewer.
_LETTERS_PER_DOUBT = 3
_MOST_DOUBTS = 4
_VOWEL_LETTERS = frozenset("aeiouy")


def _entries(table: str) -> Iterator[tuple[str, str]]:
    """Each spelling of a table such as "c k = k s?; h = h -", with its sounds."""
    for line in table.splitlines():
        for entry in filter(str.strip, line.partition("#")[0].split(";")):
            spellings, _, sounds = entry.partition(" = ")
            if not sounds.strip():
                raise ValueError(f"write {entry.strip()!r} as 'letters = sounds'.")
            for spelling in spellings.split():
                yield spelling, sounds


def _rows(table: str, shift: Mapping[int, int]) -> Iterator[tuple[str, str, str]]:
    """The decomposed letters, the context and the sounds of each spelling."""
    for spelling, sounds in _entries(table):
        shifted = spelling.translate(shift) if shift else spelling
        letters, bracket, context = normalize("NFD", shifted).partition("(")
        yield letters, bracket + context, sounds


def check_table(table: str) -> None:
    """Raises `ValueError` for an entry or a context that cannot be read."""
    import regex

    for letters, context, _ in _rows(table, {}):
        try:
            compile_pattern(context)
        except regex.error as error:
            raise ValueError(
                f"cannot read the context of {letters + context!r}: {error}."
            ) from None
        if not letters:
            raise ValueError(f"{context!r} must start with a letter.")


class Script:
    """One script's letters, and how Latin spellings are carried into it.

    shift: moves its code points into the block of the script that it is `like`.
    """

    def __init__(self, name: str, data: Mapping[str, Any]) -> None:
        own = data["scripts"][name]
        model = data["scripts"][own["like"]] if "like" in own else {}
        first, last = map(ord, own["block"])
        offset = ord(model["block"][0]) - first if model else 0
        self.shift = {point: point + offset for point in range(first, last + 1)} if offset else {}

        def table(key: str, *common: str) -> str:
            return "\n".join([*common, model.get(key, ""), own.get(key, "")])

        self.leading = "".join(table("leading").split())
        self.trailing = table("trailing").strip()
        self.translations = frozenset(table("translations").split())
        self.particles = table("particles").split()
        rows = list(_rows(table("letters"), self.shift))
        near = {sound: {sound: 0} for *_, sounds in rows for sound in "".join(costs_of(sounds))}
        for sound, sounds in _entries(table("near", data["near"])):
            near.get(sound, {}).update(costs_of(sounds))
        inventory = Inventory(near, costs_of(table("unwritten")))
        self._known = {letters[0] for letters, *_ in rows}.union(self.leading)
        self.letters = Letters(rows, inventory, self.leading)
        self._words = Letters(_rows(table("latin", data["latin"]), {}), inventory)
        self._names = Letters(_rows(data["names"], {}), inventory)
        self.latin = lru_cache(maxsize=4096)(self._latin)

    def knows(self, text: str) -> bool:
        """Whether the table has every letter of a text. The Arabic one lacks Uyghur's vowels."""
        letters = normalize("NFD", text.translate(self.shift))
        return all(letter in self._known for letter in letters if letter.isalpha())

    def _latin(self, words: str) -> tuple[list[Spelling], int]:
        """Latin words as words and as an acronym, and the ? marks that a match of them may use."""
        letters = normalize("NFD", words)
        spellings = []
        if len(letters) > 1 and not _VOWEL_LETTERS.isdisjoint(letters):
            spellings.append(Spelling(letters, self._words))
        if 1 < len(letters) <= _LONGEST_ACRONYM:
            spellings.append(Spelling(letters, self._names))
        return spellings, min(max(map(len, words.split())) // _LETTERS_PER_DOUBT, _MOST_DOUBTS)
