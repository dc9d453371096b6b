"""Judges whether text in brackets spells the words before it in another script."""

from functools import lru_cache

from polywer.plugin import Settings, compile_pattern

from .finding import Finder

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
        self._finder = settings and Finder(settings)
        # A name comes again in the hypothesis, and in other sentences.
        self._judged = lru_cache(maxsize=4096)(self._judge)

    def respells(self, before: str, inside: str) -> bool | None:
        """Whether a word of `inside` is in the end of `before`. None if no table can tell."""
        return self._judged(before[-len(inside) - _SLACK :].lower(), inside.strip().lower())

    def _judge(self, before: str, inside: str) -> bool | None:
        words = compile_pattern(_LATIN_WORD).findall
        if words(inside):
            return self._holds(before, words(inside))
        if words(before[-1]):
            return self._holds(inside, words(before))
        return None

    def _holds(self, native: str, words: list[str]) -> bool | None:
        words = [word for word in words if len(word) >= _SHORTEST_WORD] or words
        prefixes = [word[:_PREFIX] for word in words if len(word) > _PREFIX]
        return self._finder.holds(native, prefixes + words) if self._finder else None
