"""Drops what was not speech: a transcriber's [laughter], and a recognizer's <|en|>."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import (
    AnyWords,
    Edits,
    Normalizer,
    Option,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Settings,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import (
    BracketPair,
    Regex,
    Word,
)

if TYPE_CHECKING:
    from regex import Match

_TIME = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_SPECIAL_TOKEN = r"<\|[\w.\-]{1,40}\|>|<(?i:/?s|pad|blank|blk|eps|[bse]o[su]|sos/eos)>"
_WORD_START = "▁"


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.replace("ı", "i").casefold()))


def _with_spaces(tag: str) -> str:
    return rf"(?<=(?P<before>\S?))(?:{tag}) ?"


def _gap(match: Match[str]) -> str:
    """One space is left where a tag was, as later patterns expect no more."""
    return " " if match["before"] else ""


def _rules(settings: Settings) -> Iterator[Rule]:
    def keys(table: str) -> set[str]:
        return {_key(name) for group in settings[table].values() for name in group}

    unheard = keys("unheard")
    names = keys("names") | unheard
    contexts = {_key(name): before for name, before in settings["only_after"].items()}
    free = Readings("", AnyWords(settings["free_words"]))

    def replace(match: Match[str]) -> Replacement | None:
        name = _key(match["name"])
        if name in unheard and settings["free_words"] > 0:
            return _gap(match), free, " "
        follows = name in contexts and compile_pattern(contexts[name]).fullmatch(match["word"])
        return _gap(match) if name in names or follows else None

    pairs = [tuple(map(re.escape, pair)) for pair in settings["pairs"]]
    inside = rf"(?P<name>[\p{{L}}\p{{M}} _/'\-]{{1,40}}+)[.:,!]{{0,3}} ?(?:{_TIME} ?)?"
    tag = "|".join(f"{open}{{1,2}}{inside}{close}{{1,2}}" for open, close in pairs)
    if names and pairs:
        pattern = r"(?<=(?P<word>[\p{L}\-]{0,12})[.,]? ?)" + _with_spaces(tag)
        yield Pattern(pattern, replace, starts=first_characters(settings["pairs"]))


def _joined_pieces(text: str) -> list[tuple[int, int, Replacement]]:
    """The edits that join SentencePiece's pieces into words. A mark starts each word."""
    in_pieces = text.lstrip(" ").startswith(_WORD_START)
    gaps = re.finditer(f"[ {_WORD_START}]+", text)
    return [
        (*gap.span(), " " if _WORD_START in gap[0] else "")
        for gap in gaps
        if in_pieces or _WORD_START in gap[0]
    ]


def _special_tokens(_: Settings) -> Iterator[Rule]:
    yield Pattern(_with_spaces(f"(?:(?:{_SPECIAL_TOKEN}) ?)++"), _gap, starts="[<]")
    yield Edits(_joined_pieces, holding=f"[{_WORD_START}]")


TAGS = Normalizer(
    name="tags",
    summary="listed notes such as [laughter] dropped, and a few words free at [inaudible]",
    revision=2,
    options={
        "free_words": Option(5, "how many words a hypothesis may have at a reference's [inaudible]")
    },
    data={"names": {}, "unheard": {}, "only_after": {}, "pairs": []},
    schema={
        "names": dict[Word, list[Word]],
        "unheard": dict[Word, list[Word]],
        "only_after": dict[Word, Regex],
        "pairs": list[BracketPair],
    },
    build=_rules,
)
SPECIAL_TOKENS = Normalizer(
    name="special_tokens",
    summary="a recognizer's control tokens, such as <|en|> and </s>, dropped",
    revision=2,
    build=_special_tokens,
)
