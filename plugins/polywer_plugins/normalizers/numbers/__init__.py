"""Numbers: one grammar that every locale drives with data. See docs/reference/numbers.md.

The scanner (scanner.pyx) finds a *form* (forms.py) by its written shape (shape_compiler.py,
shapes.pyx, primitives.pyx) and reads its parts as values. The verbalizer (verbalizer.py) puts them
into words with templates (templates.py), whose slots are filled by spellers (spellers.py) and
tables (tables.py, table_sources.py). Those draw on num2words and CLDR (libraries.py, cldr.py).
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from polywer.plugin import Normalizer, Rule, Settings

DATA: dict[str, Any] = {
    "num2words": "",
    "cldr": "",
    "language": "",
    "cldr_tables": True,
    "cldr_units": {},
    "cldr_currencies": {},
    "unit_symbols": {},
    "lowercased": [],
    "decimal": [],
    "grouping": [],
    "suffix_marks": [],
    "day_first": True,
    "plurals": ["1"],
    "repeats": {},
    "words": {},
    "tables": {},
    "spellers": {},
    "shapes": {},
    "pieces": {},
    "forms": {},
}


def _has_words(settings: Settings) -> bool:
    cardinal = settings["spellers"].get("cardinal", {})
    return bool(settings["num2words"] or settings["cldr"] or cardinal.keys() & {"names", "words"})


def _check(settings: Settings) -> None:
    from .audit import audit, check_schema

    check_schema(settings)
    if _has_words(settings):
        audit(settings)


def _build(settings: Settings) -> Iterable[Rule]:
    if not _has_words(settings):
        return []
    from .grammar import Grammar

    return Grammar(settings).rules()


def _migrate(
    inherited: Mapping[str, Any], own: Mapping[str, Any], former: Mapping[str, Any]
) -> Mapping[str, Any]:
    from .migration import migrate

    return migrate(inherited, own, former)


def _libraries(settings: Settings) -> list[str]:
    if not _has_words(settings):
        return []
    # A speller with a `language` of its own uses a library that the locale need not name.
    own = [each for each in settings["spellers"].values() if each and each.get("language")]
    spelling = {"num2words": "num2words", "cldr": "unicode-rbnf"}
    used = [name for key, name in spelling.items() if settings[key] or any(key in s for s in own)]
    return [*used, "babel"] if settings["language"] else used


NUMBERS = Normalizer(
    name="numbers",
    summary="Reads numbers, money, dates, times and units in the ways that they are said",
    revision=2,
    data=DATA,
    libraries=_libraries,
    check=_check,
    migrate=_migrate,
    build=_build,
)
