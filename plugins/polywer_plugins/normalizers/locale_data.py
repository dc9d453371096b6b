"""Reads the shapes of locale data that several steps share."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from polywer.plugin import Either, Readings, Replacement

LETTER = r"[\p{L}\p{M}]"
_UNSTROKED = str.maketrans("øłđðħı", "olddhi")


def listed(value: str | Iterable[str]) -> list[str]:
    """A list of strings, which may be given as its only member."""
    return [value] if isinstance(value, str) else list(value)


def said(wordings: str | Iterable[str]) -> Replacement:
    """Words that stand in for a mark, apart from its neighbours. The first is the default."""
    default, *others = listed(wordings)
    return (" ", Readings(default, Either(*others)), " ") if others else f" {default} "


def any_of(texts: Iterable[str]) -> str:
    """A pattern for the longest of some plain texts."""
    import regex

    return "|".join(map(regex.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def any_pattern(named: Mapping[str, str]) -> str:
    """A pattern for any of a table's patterns. A child locale drops one by leaving it empty."""
    return "|".join(f"(?:{pattern})" for pattern in named.values() if pattern) or "(?!)"


def first_characters(texts: Iterable[str]) -> str:
    """The class of the characters with which some texts begin."""
    return f"[{re.escape(''.join(sorted({text[0] for text in texts})))}]"


def without_accents(letter: str) -> str:
    """A Latin letter without its accents or its stroke."""
    return normalize("NFD", letter)[0].translate(_UNSTROKED)
