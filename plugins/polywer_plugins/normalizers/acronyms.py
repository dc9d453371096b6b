"""Makes one word of letters that are said one by one: U.S.A., USA and "u s a"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from polywer.plugin import Joins, Normalizer, Pattern, Readings, Rule, Settings
from polywer_plugins.schemas import (
    Word,
)

if TYPE_CHECKING:
    from regex import Match

_LONE_LETTER = r"(?<![\p{LC}\p{M}]'?)\p{LC}"
_INNER_DOT = rf"(?<={_LONE_LETTER})\.(?=\p{{LC}}(?![\p{{LC}}\p{{M}}])|'\p{{LC}})"
# Only lower case nearby shows that capitals are acronyms.
_TWO_ACRONYMS = r"(?<!\w)[A-Z]+ [A-Z]{2,5}\b(?:(?<=\p{Ll}\W{1,2}\w+ \w+)|(?=\W{1,2}\p{Ll}))"


def _other_spellings(infixes: Mapping[str, str], endings: list[str]) -> Pattern:
    """Acronyms with small letters in them: GP's is also GPs, and PnL is P&L."""
    plurals = "|".join(re.escape(ending) for ending in endings if ending.startswith("'"))
    inside = "|".join(map(re.escape, infixes))
    shapes = rf"[A-Z]{{1,5}}({plurals or '(?!)'})|[A-Z]{{0,2}}({inside})[A-Z]{{1,3}}"

    def readings(found: Match[str]) -> Readings:
        small = found[1] or found[2]
        spelled = small[1:] if found[1] else f" {infixes[small]} "
        return Readings(found[0], found[0].replace(small, spelled))

    seconds = "".join(sorted({re.escape(infix[0]) for infix in infixes}))
    pattern = rf"(?<!\w)[A-Z](?:{shapes})\b"
    return Pattern(pattern, readings, "[A-Z]", within_word=True, followed_by=f"[A-Z{seconds}]")


def _as_one(match: Match[str]) -> Readings:
    return Readings(match[0], match[0].replace(" ", ""))


def _rules(settings: Settings) -> Iterator[Rule]:
    words = frozenset(settings["words"])
    endings = settings["endings"]
    consonants = frozenset(settings["consonants"])

    def is_letters(word: str) -> bool:
        return word.islower() if len(word) == 1 else consonants.issuperset(word)

    def is_spelled(side: tuple[str, ...]) -> bool:
        *letters, last = side
        letters.append(last[0] if last[1:] in endings else last)
        return all(map(is_letters, letters)) and not words.issuperset(letters)

    def allows(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
        return (len(one) == 1 and is_spelled(other)) or (len(other) == 1 and is_spelled(one))

    # The rules that stay within a word come last, so that they run once for each distinct word.
    if settings["also_words"]:
        yield Pattern(_TWO_ACRONYMS, _as_one, words=settings["also_words"], followed_by="[ ]")
    yield Pattern(_INNER_DOT, "", "[.]", within_word=True, followed_by=r"[\p{LC}']")
    if settings["infixes"]:
        yield _other_spellings(settings["infixes"], endings)
    yield Joins(allows)


ACRONYMS = Normalizer(
    name="acronyms",
    summary="letters with dots or spaces between them match the same letters without",
    data={"words": [], "endings": [], "consonants": "", "infixes": {}, "also_words": []},
    revision=2,
    schema={
        "infixes": dict[Word, Word],
        "also_words": list[Word],
        "words": list[Word],
        "endings": list[Word],
    },
    build=_rules,
)
