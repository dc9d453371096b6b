"""Which of a locale's forms can start at a character or a key."""

from __future__ import annotations

from functools import cached_property

from polywer.plugin import compile_pattern

from .forms import Form
from .scanner import Finder
from .shapes import classes_of_character


class FormIndex:
    """Gives the forms' finders in their order. `keys` are the spellings that start any of them."""

    def __init__(self, forms: list[Form]) -> None:
        self._finders = [form.finder for form in forms if form.finder]
        self._by_character: dict[str, set[int]] = {}
        self._by_initial: dict[str, set[int]] = {}
        self._by_class: list[tuple[int, int, list[str]]] = []
        self._keys: list[list[str]] = []
        for index, form in enumerate(form for form in forms if form.finder):
            starts, patterns = form.starts()
            self._keys.append(starts.keys)
            for character in starts.characters:
                self._by_character.setdefault(character, set()).add(index)
            for initial in {key[0].lower()[0] for key in starts.keys}:
                self._by_initial.setdefault(initial, set()).add(index)
            if starts.classes or patterns:
                self._by_class.append((index, starts.classes, patterns))
        self.keys = set[str]().union(*self._keys)

    def at_character(self, character: str) -> tuple[list[Finder], bool]:
        """The finders, and whether they start only at one of `keys`."""
        always = self._by_character.get(character, set()) | {
            index
            for index, classes, patterns in self._by_class
            if classes & classes_of_character(character)
            or any(compile_pattern(each).match(character) for each in patterns)
        }
        found = always | self._by_initial.get(character.lower()[0], set())
        return [self._finders[index] for index in sorted(found)], not always

    def at_key(self, written: str) -> list[Finder]:
        """The finders that have a key which, in some case, is the start of `written`."""
        beginnings = {_folded(written[: end + 1]) for end in range(len(written))}
        pairs = zip(self._finders, self._folded_keys, strict=True)
        return [finder for finder, keys in pairs if not keys.isdisjoint(beginnings)]

    @cached_property
    def _folded_keys(self) -> list[set[str]]:
        return [set(_folded("\n".join(keys)).split("\n")) for keys in self._keys]


def _folded(text: str) -> str:
    """The scanner takes İ for a capital i, which `casefold` gives a dot."""
    return text.replace("İ", "i").casefold()
