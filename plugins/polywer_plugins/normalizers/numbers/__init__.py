"""Numbers: one grammar that every locale drives with data. docs/numbers.md is its reference.

A *form* (forms.py) finds a written shape with a pattern (patterns.py) and words it with templates
(templates.py, voice.py), whose slots are filled by spellers (spellers.py) and tables (tables.py).
"""

from __future__ import annotations

from collections.abc import Iterable

from polywer.plugin import Normalizer, Rule, Settings

DATA = {
    "num2words": "",
    "cldr": "",
    "decimal": ["."],
    "grouping": [],
    "day_first": True,
    "plurals": ["1"],
    "repeats": {},
    "words": {},
    "tables": {},
    "spellers": {},
    "pieces": {},
    "forms": {},
}


def _has_words(settings: Settings) -> bool:
    return bool(_libraries(settings) or settings["spellers"].get("cardinal", {}).get("words"))


def _check(settings: Settings) -> None:
    if _has_words(settings):
        from .audit import audit

        audit(settings)


def _build(settings: Settings) -> Iterable[Rule]:
    if not _has_words(settings):
        return []
    from .grammar import rules

    return rules(settings)


def _libraries(settings: Settings) -> list[str]:
    libraries = {"num2words": "num2words", "cldr": "unicode-rbnf"}
    return [library for key, library in libraries.items() if settings[key]]


NUMBERS = Normalizer(
    name="numbers",
    summary="Reads numbers, money, dates, times and units in the ways that they are said",
    data=DATA,
    libraries=_libraries,
    check=_check,
    build=_build,
)
