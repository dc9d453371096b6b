"""The built-in normalizers."""

from polywer.plugin import Normalizer, hookimpl
from polywer_plugins.normalizers import (
    brackets,
    characters,
    equivalents,
    numbers,
    orthography,
    punctuation,
)


@hookimpl
def polywer_normalizers() -> list[Normalizer]:
    return [
        brackets.BRACKETS,
        characters.CASE,
        characters.DIGITS,
        characters.SPACING,
        characters.UNICODE,
        equivalents.EQUIVALENTS,
        numbers.NUMBERS,
        orthography.ORTHOGRAPHY,
        punctuation.PUNCTUATION,
    ]
