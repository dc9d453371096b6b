"""Tells the language of a run from its text."""

from collections.abc import Sequence
from functools import lru_cache

import pycld2
import regex

from polywer.locales.loading import ROOT

# In bytes of UTF-8, which roughly evens out what a letter, a syllable and an ideograph tell.
SAMPLE_BYTES = 60_000
ENOUGH_BYTES = 200
FEWEST_BYTES = 30
LEAST_SHARE = 60
_LONGEST_REMEMBERED = 1000

# CLD2 does not know Arabic or Hebrew with their vowel marks.
_POINTS = regex.compile(r"[\u0591-\u05BD\u05C1\u05C2\u0640\u064B-\u0652\u0670]")
# CLD2 refuses control characters, surrogates and noncharacters.
_NOT_TEXT = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]")


def identify(references: Sequence[str], hypotheses: Sequence[str] = ()) -> str | None:
    """The language's tag, or None where the text is too short or too mixed to tell."""
    sample = _sample(references)
    if len(sample.encode()) < ENOUGH_BYTES:
        sample += " " + _sample(hypotheses)
    return (_remembered if len(sample) <= _LONGEST_REMEMBERED else _detect)(sample)


def cannot_tell(option: str) -> str:
    """The note for a text that `identify` gave up on. `option` is how the user names a locale."""
    return (
        "the text is too short or too mixed to tell its language, so it was scored with the "
        f"general rules ({ROOT}). Give {option} for a language's own."
    )


def _detect(sample: str) -> str | None:
    reliable, letters, guesses = pycld2.detect(_POINTS.sub("", sample), isPlainText=True)
    _, tag, share, _ = guesses[0]
    # "un" is unknown, "xx-..." a bare script, and "zzp" Pig Latin.
    language = tag.split("-")[0]
    if not reliable or letters < FEWEST_BYTES or share < LEAST_SHARE:
        return None
    return None if language in ("un", "xx", "zzp") else str(language)


# Every system of a run brings the same references to be checked.
_remembered = lru_cache(maxsize=4096)(_detect)


def _sample(texts: Sequence[str]) -> str:
    """Text from all over the run, so that a foreign opening does not decide."""
    chosen = texts[:: len(texts) // 200 + 1]
    each = SAMPLE_BYTES // 3 // max(len(chosen), 1)
    return _NOT_TEXT.sub(" ", " ".join(_spread(text, each) for text in chosen))


def _spread(text: str, size: int) -> str:
    if len(text) <= size:
        return text
    pieces = size // 200 + 1
    starts = range(0, len(text), len(text) // pieces)
    return " ".join(text[start : start + size // pieces] for start in starts)
