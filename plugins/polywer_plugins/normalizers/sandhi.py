"""Lets two words match the one that they make when a vowel is written onto the word before it."""

import re
from collections.abc import Iterator

from polywer.plugin import Alike, Normalizer, Rule, Settings
from polywer_plugins.normalizers.locale_data import first_characters, listed
from polywer_plugins.schemas import Character, Wordings

_MOST_WORDS = 3
_Word = re.Match[str]


def _rules(settings: Settings) -> Iterator[Rule]:
    signs, endings = settings["signs"], settings["endings"]

    def joined(left: str, right: str) -> list[str]:
        if right[0] not in signs:
            return [left + right]
        links = listed(endings.get(left[-1], ()))
        return [left[:-1] + link + signs[right[0]] + right[1:] for link in links]

    def compounds(parts: list[_Word], wholes: list[_Word]) -> Iterator[tuple[int, int, int, int]]:
        """The offsets of each run of parts, and of the first unused whole word that it makes."""
        unused: dict[str, list[_Word]] = {}
        for whole in reversed(wholes):
            unused.setdefault(whole[0], []).append(whole)
        for at, first in enumerate(parts):
            spellings, has_vowel = [first[0]], False
            for last in parts[at + 1 : at + _MOST_WORDS]:
                spellings = [both for left in spellings for both in joined(left, last[0])]
                # Words that only lose a space are for `compounds` to judge.
                has_vowel = has_vowel or last[0][0] in signs
                for spelling in spellings:
                    if has_vowel and unused.get(spelling):
                        yield first.start(), last.end(), *unused[spelling].pop().span()

    def find(
        reference: str, start: int, end: int, hypothesis: str, other_start: int, other_end: int
    ) -> Iterator[tuple[int, int, int, int]]:
        words = re.compile(r"\S+").finditer
        one = list(words(reference, start, end))
        other = list(words(hypothesis, other_start, other_end))
        yield from compounds(one, other)
        for parts_start, parts_end, whole_start, whole_end in compounds(other, one):
            yield whole_start, whole_end, parts_start, parts_end

    if signs:
        yield Alike(find, holding=first_characters(signs))


SANDHI = Normalizer(
    name="sandhi",
    summary="two words match the one that they make when the second's vowel joins the first",
    data={"signs": {}, "endings": {}},
    schema={"signs": dict[Character, str], "endings": dict[Character, Wordings]},
    build=_rules,
)
