"""Drops what was not speech: a transcriber's [laughter], and a recognizer's <|en|>."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Normalizer, Pattern, Rule, Settings
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import (
    BracketPair,
    Word,
)

if TYPE_CHECKING:
    from regex import Match

_TIME = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_SPECIAL_TOKEN = r"<\|[\w.\-]{1,40}\|>"


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.replace("ı", "i").casefold()))


def _with_spaces(tag: str) -> str:
    return rf"(?<=(?P<before>\S?))(?:{tag}) ?"


def _gap(match: Match[str]) -> str:
    """One space is left where a tag was, as later patterns expect no more."""
    return " " if match["before"] else ""


def _rules(settings: Settings) -> Iterator[Rule]:
    import regex

    names = {_key(name) for group in settings["names"].values() for name in group}

    def replace(match: Match[str]) -> str | None:
        return _gap(match) if _key(match["name"]) in names else None

    pairs = [tuple(map(regex.escape, pair)) for pair in settings["pairs"]]
    inside = rf"(?P<name>[\p{{L}}\p{{M}} _/'\-]{{1,40}}+)[.:,!]{{0,3}} ?(?:{_TIME} ?)?"
    tag = "|".join(f"{open}{{1,2}}{inside}{close}{{1,2}}" for open, close in pairs)
    if names and pairs:
        yield Pattern(_with_spaces(tag), replace, starts=first_characters(settings["pairs"]))


TAGS = Normalizer(
    name="tags",
    summary="listed notes such as [laughter] dropped",
    data={"names": {}, "pairs": []},
    schema={"names": dict[Word, list[Word]], "pairs": list[BracketPair]},
    build=_rules,
)
SPECIAL_TOKENS = Normalizer(
    name="special_tokens",
    summary="a recognizer's control tokens, such as <|en|> and <|0.00|>, dropped",
    build=lambda _: [Pattern(_with_spaces(f"(?:{_SPECIAL_TOKEN} ?)++"), _gap, starts="[<]")],
)
