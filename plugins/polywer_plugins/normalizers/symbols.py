"""Puts words for symbols, and makes each symbol that has no word a token of its own."""

from collections.abc import Iterator

from polywer.plugin import Characters, Normalizer, Pattern, Rule, Settings
from polywer_plugins.normalizers.locale_data import any_of, first_characters, said
from polywer_plugins.schemas import (
    CharacterClass,
    Word,
    Wordings,
)


def _rules(settings: Settings) -> Iterator[Rule]:
    words = {
        symbol: said(wordings)
        for key, wordings in settings["words"].items()
        for symbol in key.split("|")
    }
    if words:
        starts = first_characters(words)
        yield Pattern(any_of(words), lambda match: words[match[0]], starts, within_word=True)
    if settings["apart"]:
        yield Characters(lambda symbol: f" {symbol} ", settings["apart"])


SYMBOLS = Normalizer(
    name="symbols",
    summary="symbols as words, or else as tokens of their own",
    data={"words": {}, "apart": ""},
    schema={"words": dict[Word, Wordings], "apart": CharacterClass},
    build=_rules,
)
