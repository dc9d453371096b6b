"""Tokenizers that need no dictionary."""

from collections.abc import Callable

from polywer.plugin import Settings, Split, Tokenizer, compile_pattern
from polywer_plugins.schemas import CharacterClass


def _mixed(settings: Settings) -> Callable[[str], list[str]]:
    single = settings["by_character"]
    return compile_pattern(rf"{single}|[\S--{single}]+").findall


WORDS = Tokenizer(name="words", summary="runs of non-space characters", build=lambda _: Split.WORDS)
CHARACTERS = Tokenizer(
    name="characters", summary="code points, spaces included", build=lambda _: Split.CHARACTERS
)
CHARACTERS_UNSPACED = Tokenizer(
    name="characters-unspaced",
    summary="code points other than spaces",
    build=lambda _: Split.CHARACTERS_NO_SPACE,
)
GRAPHEMES = Tokenizer(
    name="graphemes",
    summary="grapheme clusters, spaces included",
    libraries=["regex"],
    build=lambda _: compile_pattern(r"\X").findall,
)
GRAPHEMES_UNSPACED = Tokenizer(
    name="graphemes-unspaced",
    summary="grapheme clusters other than spaces",
    libraries=["regex"],
    build=lambda _: compile_pattern(r"(?=\S)\X").findall,
)
MIXED = Tokenizer(
    name="mixed",
    summary="characters in Han, kana, Hangul and Thai, and words elsewhere",
    data={"by_character": ""},
    schema={"by_character": CharacterClass},
    libraries=["regex"],
    build=_mixed,
)
