"""Steps that settle how characters are encoded: form, width, case, digits and spaces."""

import re
from collections.abc import Iterator
from functools import partial

from polywer.plugin import (
    GAP,
    Characters,
    EditAt,
    FirstOf,
    Normalizer,
    Pattern,
    Rule,
    Settings,
    Text,
    Unspaced,
    WordSeparator,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import any_of, first_characters
from polywer_plugins.schemas import (
    Character,
    CharacterClass,
    Word,
)

# Compatibility forms that are the same letters in another shape. NFKC would also take in
# superscripts and fractions, and so turn 10² into 102.
_SHAPES = ("wide", "narrow", "font", "square", "small", "vertical")
_ARABIC_SHAPES = ("initial", "medial", "final", "isolated")
_RESHAPED = "".join(rf"\p{{dt={shape}}}" for shape in _SHAPES + _ARABIC_SHAPES)
_RESHAPED += r"\uFB00-\uFB06\u2F00-\u2FD5\u2160-\u217F℃℉µĲĳ"
_INVISIBLE = r"\p{Default_Ignorable_Code_Point}\p{Cc}"
# NFC changes no text that lacks these. A character that `regex` does not know yet may be one.
_COMPOSING = r"[\P{NFC_Quick_Check=Yes}\P{Canonical_Combining_Class=0}\p{Cn}]"
_SPACES = re.compile("  +").match

# Capitals added after Unicode 14, which `str.lower` knows in some Pythons and not in others.
_NEW_CAPITALS = (
    r"\u1C89\uA7CB-\uA7CF\uA7D2\uA7D4\uA7DA-\uA7F1\U00010D50-\U00010D65\U00016EA0-\U00016EB8"
)
_CAPITALS = rf"[\p{{Changes_When_Lowercased}}--[{_NEW_CAPITALS}]]"


def _plain(character: str) -> str:
    import unicodedata2

    _, *points = unicodedata2.decomposition(character).split() or [""]
    return "".join(chr(int(point, 16)) for point in points) or character


def _spare_spaces(text: str, at: int) -> tuple[int, int, str] | None:
    """A run of spaces becomes one, or none at either end of the text."""
    spaces = _SPACES(text, max(at - 1, 0))
    if not spaces or spaces.end() <= at:
        return None
    at_an_end = spaces.start() == 0 or spaces.end() == len(text)
    return spaces.start() if at_an_end else at, spaces.end(), ""


def composed() -> Text:
    """The rule that puts text in NFC."""
    import unicodedata2

    return Text(partial(unicodedata2.normalize, "NFC"), _COMPOSING)


def _unicode(settings: Settings) -> Iterator[Rule]:
    sequences = settings["sequences"].items()
    yield FirstOf([Pattern(any_of([old]), new, first_characters([old])) for old, new in sequences])
    yield Characters(
        lambda character: " " if character.isspace() else "", rf"[[\s{_INVISIBLE}]--[ ]]"
    )
    yield Characters(_plain, f"[{_RESHAPED}]")
    yield composed()
    yield Characters(settings["fold"])
    yield EditAt(_spare_spaces, "  ")


def _case(settings: Settings) -> Iterator[Rule]:
    yield Characters(settings["fold"])
    yield Characters(str.lower, _CAPITALS)


def _digits(settings: Settings) -> Iterator[Rule]:
    import unicodedata2

    yield Characters(lambda digit: str(unicodedata2.decimal(digit, digit)), r"[\p{Nd}--[0-9]]")
    # Only after a letter, as in CO₂. After a digit, they would make another number.
    yield Pattern(
        r"(?<=\p{L})[₀-₉]+",
        lambda match: unicodedata2.normalize("NFKC", match[0]),
        starts="[₀-₉]",
        within_word=True,
    )


def _digit_gaps(settings: Settings) -> Iterator[Rule | WordSeparator]:
    # This runs before punctuation is dropped, so the gap may still hold marks.
    if not settings.spaced:
        gap = r" |[[\p{P}~ ]--[%‰&@#]]{2,6}"
        mark = compile_pattern(rf"\d\K(?=[\p{{P}}~ ])(?=(?:{gap})\d)").sub
        # A `Pattern` would replace the digit, and metrics would take the mark for a part of it.
        yield Text(partial(mark, GAP), holding=r"\d")
        yield WordSeparator(GAP)


_FOLD = dict[Character, str]
UNICODE = Normalizer(
    name="unicode",
    summary="NFC, plain widths and spaces, no invisible characters",
    data={"fold": {}, "sequences": {}},
    schema={"fold": _FOLD, "sequences": dict[Word, str]},
    libraries=["unicodedata2"],
    build=_unicode,
)
CASE = Normalizer(
    name="case",
    summary="lower case",
    data={"fold": {}},
    schema={"fold": _FOLD},
    build=_case,
)
DIGITS = Normalizer(
    name="digits", summary="every script's digits as 0-9", libraries=["unicodedata2"], build=_digits
)
DIGIT_GAPS = Normalizer(
    name="digit_gaps",
    summary="where spaces do not count, the one between two numbers is written as ␣",
    build=_digit_gaps,
)
SPACING = Normalizer(
    name="spacing",
    summary="no spaces in scripts that are written without them",
    data={"unspaced": ""},
    schema={"unspaced": CharacterClass},
    build=lambda settings: [Unspaced(settings["unspaced"])] if settings["unspaced"] else [],
)
