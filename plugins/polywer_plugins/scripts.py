"""Which script a character belongs to."""

from functools import lru_cache

# Unicode names nearly every letter after its script. These are the exceptions.
_NAMES = {
    "CJK": "Han",
    "IDEOGRAPHIC": "Han",
    "HIRAGANA": "Kana",
    "KATAKANA": "Kana",
    "KATAKANA-HIRAGANA": "Kana",
    "COMBINING": "",
    "MODIFIER": "",
    "FEMININE": "Latin",
    "MASCULINE": "Latin",
}


@lru_cache(maxsize=20_000)
def script_of(character: str) -> str:
    """The script of a letter or a vowel sign, such as "Latin". Other characters give ""."""
    import unicodedata2

    if unicodedata2.category(character)[0] not in "LM":
        return ""
    first: str = unicodedata2.name(character, "").partition(" ")[0]
    return _NAMES.get(first, first.title())
