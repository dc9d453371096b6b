"""Judges whether text in brackets spells the words before it in another script."""

from __future__ import annotations

from functools import cache, partial

from polywer.plugin import Settings, compile_pattern
from polywer_plugins.normalizers.transliteration.scripts import Script, Stretch

_LATIN_WORD = r"\p{Latin}[\p{Latin}\p{M}]*"
# Shorter words, such as "of", are found in any text by chance.
_SHORTEST_WORD = 3
# The start of a word is enough, since the tables know few silent endings: Michaux, Мишо.
_PREFIX = 4
# How much longer than the gloss its name may be, with a case ending or a title.
_SLACK = 6


class Respeller:
    """Uses the letter tables in the `settings` of the transliteration step, if there is one."""

    def __init__(self, settings: Settings | None) -> None:
        data = settings.values if settings else {"scripts": {}}
        self._blocks = [(name, *script["block"]) for name, script in data["scripts"].items()]
        self._script = cache(partial(Script, data=data))

    def respells(self, before: str, inside: str) -> bool | None:
        """Whether a word of `inside` is in the end of `before`. None if no table can tell."""
        before = before[-len(inside) - _SLACK :].lower()
        inside = inside.strip().lower()
        words = compile_pattern(_LATIN_WORD).findall
        if words(inside):
            return self._holds(before, words(inside))
        if words(before[-1]):
            return self._holds(inside, words(before))
        return None

    def _holds(self, native: str, words: list[str]) -> bool | None:
        names = (name for name, low, high in reversed(self._blocks) if low <= native[-1] <= high)
        if (name := next(names, None)) is None:
            return None
        script = self._script(name)
        stretch = Stretch(script, native, 0, len(native))
        words = [word for word in words if len(word) >= _SHORTEST_WORD] or words
        found = any(
            stretch.ends(spelling, start)
            for spelling in dict.fromkeys([*words, *(word[:_PREFIX] for word in words)])
            for start in range(len(native))
        )
        return (
            found if found or script.knows(compile_pattern(_LATIN_WORD).sub("", native)) else None
        )
