"""The built-in normalizers."""

from polywer.plugin import Normalizer, hookimpl
from polywer_plugins.normalizers import (
    abbreviations,
    acronyms,
    addresses,
    brackets,
    characters,
    compounds,
    contractions,
    equivalents,
    fillers,
    kana,
    letter_names,
    numbers,
    orthography,
    punctuation,
    repetition,
    simplified,
    spelling,
    symbols,
    tags,
    variants,
    whisper,
)


@hookimpl
def polywer_normalizers() -> list[Normalizer]:
    return [
        abbreviations.ABBREVIATIONS,
        acronyms.ACRONYMS,
        addresses.ADDRESSES,
        brackets.BRACKETS,
        characters.CASE,
        characters.DIGITS,
        characters.SPACING,
        characters.UNICODE,
        compounds.COMPOUNDS,
        contractions.CONTRACTIONS,
        equivalents.EQUIVALENTS,
        fillers.FILLERS,
        kana.KANA,
        letter_names.LETTER_NAMES,
        numbers.NUMBERS,
        orthography.ORTHOGRAPHY,
        punctuation.PUNCTUATION,
        repetition.REPETITION,
        simplified.SIMPLIFIED,
        spelling.SPELLING,
        symbols.SYMBOLS,
        tags.TAGS,
        variants.VARIANTS,
        whisper.WHISPER,
    ]
