"""Makes one word of letters that are said one by one: U.S.A., USA and "u s a"."""

from collections.abc import Iterator

from polywer.plugin import Joins, Normalizer, Pattern, Rule, Settings
from polywer_plugins.schemas import (
    Word,
)

_LONE_LETTER = r"(?<![\p{LC}\p{M}]'?)\p{LC}"
_INNER_DOT = rf"(?<={_LONE_LETTER})\.(?=\p{{LC}}(?![\p{{LC}}\p{{M}}])|'\p{{LC}})"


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

    yield Pattern(_INNER_DOT, "", starts="[.]", within_word=True)
    yield Joins(allows)


ACRONYMS = Normalizer(
    name="acronyms",
    summary="letters with dots or spaces between them match the same letters without",
    data={"words": [], "endings": [], "consonants": ""},
    schema={"words": list[Word], "endings": list[Word]},
    build=_rules,
)
