"""Puts words for the marks in web and mail addresses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from polywer.plugin import (
    EditAt,
    Either,
    Normalizer,
    Readings,
    Replacement,
    Rule,
    Settings,
    Wording,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import any_of, listed, said, without_accents
from polywer_plugins.schemas import Character, Word, Wordings

# Every address holds a dot between two of its parts, and few other texts do.
_INNER_DOT = r"\.(?<=\w\.)(?=\w*[a-zA-Z]{2})|\.(?<!\S\.)[a-zA-Z]{2}"
# A run of the characters that addresses are made of. One of `_SIGHT` or more holds no address.
_RUN = r"[\p{Latin}0-9._+@:/\-]*+"
_SIGHT = 1000
_LABEL = r"[\p{Latin}0-9]{1,63}+"
_HOST = rf"{_LABEL}(?:[.\-]{_LABEL}){{1,8}}"
_PATH = r"(?::[0-9]{2,5})?(?:/[\p{Latin}0-9/._\-]{0,200}[\p{Latin}0-9])?"


def _pattern(endings: list[str]) -> str:
    # In "it ended.Net sales rose", the capital starts a sentence.
    ending = any_of([*endings, *map(str.upper, endings)])
    kinds = (
        rf"{_LABEL}(?:[._+\-]{_LABEL}){{0,8}}@(?=[\p{{Latin}}0-9\-]+\.\p{{Latin}}){_HOST}",
        rf"(?i:(?:https?|ftp)://|www\.){_HOST}{_PATH}",
        rf"(?:{_LABEL}(?:[.\-]{_LABEL}){{0,8}}|(?<!\S))"
        rf"\.(?:{ending})(?:\.[a-z]{{2}})?(?![\p{{Latin}}0-9]){_PATH}",
    )
    return rf"(?<![\p{{Latin}}0-9])(?:{'|'.join(kinds)})"


@cache
def _accented() -> dict[str, Either]:
    """Each plain letter with its accented forms. Addresses have none, but the names in them do."""
    forms: dict[str, list[str]] = {}
    for letter in map(chr, [*range(0xDF, 0x180), *range(0x1A0, 0x1B1), *range(0x1EA0, 0x1EFA)]):
        if letter.islower():
            forms.setdefault(without_accents(letter), []).append(letter)
    return {plain: Either(plain, *letters) for plain, letters in forms.items()}


def _spellings(name: str, typed: dict[str, list[str]]) -> Wording:
    """The ways to write a name in an address. A wording's spaces are free, so "ann lee" is one."""
    pieces = re.findall("|".join([*map(re.escape, typed), "."]), name.lower())
    letters = [tuple(_accented().get(letter, letter) for letter in piece) for piece in pieces]
    return tuple(
        Either(plain, *typed.get(piece, ())) for piece, plain in zip(pieces, letters, strict=True)
    )


def _rules(settings: Settings) -> Iterator[Rule]:
    marks = {
        mark: said(dict.fromkeys([*listed(wordings), *listed(settings["also"].get(mark, ()))]))
        for mark, wordings in settings["words"].items()
    }
    typed = {plain: listed(letters) for plain, letters in settings["typed"].items()}
    address = cache(lambda: compile_pattern(_pattern(settings["endings"])))
    is_inner_dot = re.compile(_INNER_DOT).match

    def spoken(part: str) -> Replacement:
        if part.isalpha() and len(part) > 2:
            return Readings(part, partial(_spellings, part, typed))
        return marks.get(part, part)

    # A run is searched once, however many dots it has.
    @lru_cache(maxsize=16)
    def addresses_in(run: str) -> list[tuple[int, int]]:
        return [found.span() for found in address().finditer(run)]

    def find(text: str, dot: int) -> tuple[int, int, Replacement] | None:
        if not is_inner_dot(text, dot):
            return None
        before = compile_pattern(f"(?r){_RUN}").match(text, max(dot - _SIGHT, 0), dot)
        after = compile_pattern(_RUN).match(text, dot, dot + _SIGHT)
        if not before or not after or len(before[0]) + len(after[0]) >= _SIGHT:
            return None
        # The character before the run shows whether it starts a word.
        offset = max(before.start() - 1, 0)
        for start, end in addresses_in(text[offset : after.end()]):
            if start <= dot - offset < end:
                parts = re.findall(r"[^\W_]+|.", text[offset + start : offset + end])
                return offset + start, offset + end, tuple(map(spoken, parts))
        return None

    if marks:
        yield EditAt(find, "[.]", followed_by=r"\w")


ADDRESSES = Normalizer(
    name="addresses",
    summary="web and mail addresses as they are said",
    revision=2,
    data={"words": {}, "also": {}, "endings": [], "typed": {}},
    schema={
        "words": dict[Character, Wordings],
        "also": dict[Character, Wordings],
        "endings": list[Word],
        "typed": dict[Word, Wordings],
    },
    build=_rules,
)
