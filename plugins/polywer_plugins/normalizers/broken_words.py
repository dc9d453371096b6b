"""Finds words that a speaker broke off, such as the first of "ta- take"."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse, repeat
from unicodedata import category

from polywer.plugin import EditAt, Readings, Replacement

_MARKS = ',.;:?!"()'
# How many characters and words on each side can show that the speaker started again.
_SIGHT = 60
_NEARBY = 3
# A longer word before a hyphen may well be whole, with the hyphen typed for a dash.
_LONGEST_FRAGMENT = 5


def broken_words(hesitations: Iterable[str], whole_words: Iterable[str]) -> EditAt:
    """The rule that takes broken-off words out of the text, and still lets them be said.

    A hyphen alone is no proof, as "pre- and post-war" shows, so the speaker must be seen to start
    the word or the phrase again, or to hesitate. `whole_words` are never taken for fragments.
    """
    sounds, whole = frozenset(hesitations), frozenset(whole_words)

    def is_broken(stem: str, before: str, after: list[str]) -> bool:
        said = list(filterfalse(sounds.__contains__, after))[:_NEARBY]
        if not said or said[0].startswith(stem):
            return bool(said)
        if len(stem) > _LONGEST_FRAGMENT or stem in whole:
            return False
        # In "in- and out-patients" or "the pre- and the post-war years", a hyphen is shared.
        if any("-" in word.rstrip("-") for word in said[1:]):
            return False
        return after[0] in sounds or said[0] in _bare(before)[-_NEARBY:]

    def find(text: str, at: int) -> tuple[int, int, Replacement] | None:
        before, _, word = text[max(at - _SIGHT, 0) : at].rpartition(" ")
        stem = word.lstrip(_MARKS)
        if not text.startswith((" ", ", ", ". "), at + 1) or len(word) >= _SIGHT:
            return None
        if _is_word(stem) and is_broken(stem.lower(), before, _bare(text[at + 1 : at + _SIGHT])):
            return at - len(stem), at + 1, _optional(stem)
        return None

    return EditAt(find, r"[\-]", followed_by="[ ,.]")


@lru_cache(maxsize=1024)
def _optional(stem: str) -> Readings:
    return Readings("", stem)


def _is_word(stem: str) -> bool:
    return stem.isalpha() or (stem[:1].isalpha() and all(map(_is_in_word, stem)))


def _is_in_word(character: str) -> bool:
    return character == "'" or category(character)[0] in "LM"


def _bare(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.lower().split(), repeat(_MARKS))))
