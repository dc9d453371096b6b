"""Puts words for the marks in web and mail addresses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Normalizer, Pattern, Replacement, Rule, Settings
from polywer_plugins.normalizers.locale_data import any_of, said
from polywer_plugins.schemas import (
    Character,
    Word,
    Wordings,
)

if TYPE_CHECKING:
    from regex import Match

_LABEL = r"[\p{Latin}0-9]{1,63}+"
_HOST = rf"{_LABEL}(?:[.\-]{_LABEL}){{1,8}}"
_PATH = r"(?::[0-9]{2,5})?(?:/[\p{Latin}0-9/._\-]{0,200}[\p{Latin}0-9])?"
# Between the letters of a name, or the dot of a bare ".com".
_IN_A_NAME = r"(?=.[\p{Latin}0-9/])(?:(?<=[\p{Latin}0-9])|(?<!\S)(?=\.))"


def _pattern(endings: list[str]) -> str:
    """An address from its first mark on, since marks are rarer than letters and so cheaper."""
    # In "it ended.Net sales rose", the capital starts a sentence.
    ending = any_of([*endings, *map(str.upper, endings)])
    kinds = (
        rf"(?:[._+\-]{_LABEL}){{0,8}}@(?=[\p{{Latin}}0-9\-]+\.\p{{Latin}}){_HOST}",
        rf"(?<=(?i:https?|ftp))://{_HOST}{_PATH}",
        rf"(?<=(?i:www))\.{_HOST}{_PATH}",
        rf"(?:[.\-]{_LABEL}){{0,8}}\.(?:{ending})(?:\.[a-z]{{2}})?(?![\p{{Latin}}0-9]){_PATH}",
    )
    return f"{_IN_A_NAME}(?:{'|'.join(kinds)})"


def _rules(settings: Settings) -> Iterator[Rule]:
    words = {mark: said(wordings) for mark, wordings in settings["words"].items()}

    def replace(match: Match[str]) -> Replacement:
        return tuple(words.get(character, character) for character in match[0])

    if words:
        yield Pattern(_pattern(settings["endings"]), replace, starts=r"[.@:_+\-]")


ADDRESSES = Normalizer(
    name="addresses",
    summary="web and mail addresses as they are said",
    data={"words": {}, "endings": []},
    schema={"words": dict[Character, Wordings], "endings": list[Word]},
    build=_rules,
)
