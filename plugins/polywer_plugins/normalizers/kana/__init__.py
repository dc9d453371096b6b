"""Lets a Japanese word match its spelling in kana and its other okurigana, by Sudachi."""

from collections.abc import Iterator

from polywer.plugin import Alike, Normalizer, Option, Rule, Settings
from polywer_plugins import sudachi

from .homophones import find


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["match"]:
        yield Alike(find, holding="[ぁ-ヿ]")


KANA = Normalizer(
    name="kana",
    summary="a Japanese word matches its kana spelling and its other okurigana",
    revision=2,
    options={"match": Option(True, "whether a word in kanji matches the same word in kana")},
    libraries=lambda settings: sudachi.LIBRARIES if settings["match"] else [],
    build=_rules,
)
