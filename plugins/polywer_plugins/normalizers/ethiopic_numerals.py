"""Writes Ethiopic numerals, which have no zero and no place value, in the digits 0-9."""

import unicodedata

from polywer.plugin import Normalizer, Pattern

_BELOW_100 = "(?:[፲-፺][፩-፱]?|[፩-፱])"
_BELOW_10000 = f"(?:{_BELOW_100}?፻{_BELOW_100}?|{_BELOW_100})"
_NUMERAL = f"(?<![0-9፩-፼])(?:{_BELOW_10000}?፼{_BELOW_10000}?|{_BELOW_10000})(?![0-9፩-፼])"


def _value(numeral: str) -> int:
    for sign, scale in ("፼", 10_000), ("፻", 100):
        times, found, rest = numeral.partition(sign)
        if found:
            return (_value(times) or 1) * scale + _value(rest)
    return sum(int(unicodedata.numeric(sign)) for sign in numeral)


ETHIOPIC_NUMERALS = Normalizer(
    name="ethiopic_numerals",
    summary="Ethiopic numerals as 0-9",
    build=lambda _: [
        Pattern(_NUMERAL, lambda match: str(_value(match[0])), "[፩-፼]", within_word=True)
    ],
)
