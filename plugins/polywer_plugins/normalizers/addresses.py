"""Puts words for the marks in web and mail addresses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial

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
# How many characters of an address may lie on each side of that dot.
_SIGHT = 500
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

    def find(text: str, dot: int) -> tuple[int, int, Replacement] | None:
        if not is_inner_dot(text, dot):
            return None
        start = max(dot - _SIGHT, 0)
        start = max(start, text.rfind(" ", start, dot))
        for found in address().finditer(text, start, dot + _SIGHT):
            if found.start() > dot:
                break
            if found.end() > dot:
                return *found.span(), tuple(map(spoken, re.findall(r"[^\W_]+|.", found[0])))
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
