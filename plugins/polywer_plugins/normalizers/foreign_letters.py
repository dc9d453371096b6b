"""Lets a name be written without the accents that the locale does not use: Gdańsk and Gdansk."""

from __future__ import annotations

from collections.abc import Iterator

from polywer.plugin import (
    Either,
    Loose,
    Normalizer,
    Option,
    Readings,
    Replacement,
    Rule,
    Settings,
    Words,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import listed, without_accents
from polywer_plugins.schemas import Character, Regex, Word, Wordings

_ACCENTED = r"[\u00C0-\u024F\u1E00-\u1EFF--[×÷]]"
# Shorter words are mostly words of grammar, which an accent often tells apart.
_WORD = r"([a-z\u00C0-\u024F\u1E00-\u1EFF--[×÷]]{3,})"
# Romanian letters, which are often typed with a cedilla.
_COMMA_BELOW = str.maketrans("şţ", "șț")


def _rules(settings: Settings) -> Iterator[Rule]:
    own, distinct = frozenset(settings["own"]), frozenset(settings["distinct"])

    def spellings(letter: str) -> Either:
        return Either(letter, without_accents(letter), *listed(settings["plain"].get(letter, ())))

    def readings(word: str) -> Readings:
        # A `Loose` wording cannot match a span that is marked numeric. So an accented word matches
        # its plain spelling, but not one with another accent.
        plain = Loose(tuple(map(spellings, word)))
        return Readings(word, Either(plain, word.translate(_COMMA_BELOW)), numeric=True)

    def is_foreign(word: str) -> bool:
        if word.isascii() or word in distinct or not compile_pattern(_WORD).fullmatch(word):
            return False
        if not own.issuperset(letter for letter in word if not letter.isascii()):
            return True
        return bool(settings["foreign"] and compile_pattern(settings["foreign"]).search(word))

    def replace(token: str) -> Replacement | None:
        parts = compile_pattern(_WORD).split(token)
        if not any(map(is_foreign, parts)):
            return None
        return tuple(readings(part) if is_foreign(part) else part for part in parts)

    if settings["match"]:
        kept = "" if settings["foreign"] else settings["own"]
        yield Words(replace, holding=f"[{_ACCENTED}--[×{kept}]]")


FOREIGN_LETTERS = Normalizer(
    name="foreign_letters",
    summary="a word with letters that are foreign to the locale matches its plain spelling",
    options={"match": Option(False, "whether foreign letters match their plain forms")},
    data={"own": "", "foreign": "", "distinct": [], "plain": {}},
    schema={"foreign": Regex, "distinct": list[Word], "plain": dict[Character, Wordings]},
    build=_rules,
)
