"""What a locale's number data must look like. `false` removes what a parent gave."""

from typing import Any, Literal, TypedDict

from polywer_plugins.schemas import Character

Texts = str | list[str]
Off = Literal[False]


class DigitRuleData(TypedDict, total=False):
    match: str
    say: Texts
    loose: Texts
    first: bool
    apart: bool


class SpellerData(TypedDict, total=False):
    like: str
    language: str
    kind: Texts
    num2words: list[str | dict[str, Any]]
    cldr: Texts
    names: list[str]
    words: dict[str, Texts]
    base: str
    endings: dict[str, Texts]
    only: str
    fixes: list[list[str]]
    keep: str
    thousands: Texts
    powers: dict[str, Texts]
    multiple: Texts
    join: Texts
    joined: dict[str, Texts]
    count_endings: dict[str, Texts]
    joined_endings: dict[str, Texts]
    rest_first: bool
    variants: dict[str, Texts | Off]
    loose_variants: dict[str, Texts | Off]
    rules: dict[str, DigitRuleData | Off]


class FormData(TypedDict, total=False):
    written: Texts
    after: Texts
    not_after: Texts
    before: Texts
    not_before: Texts
    pattern: str
    starts: Texts
    order: int
    like: str
    say: Texts
    loose: Texts
    parts: bool
    padded: bool
    also: Texts
    also_loose: Texts


EntryData = Texts | int | Off | dict[str, Texts | int]

SCHEMA: dict[str, Any] = {
    "cldr_units": dict[str, str | Off],
    "cldr_currencies": dict[str, str | Off],
    "unit_symbols": dict[str, str | Off],
    "lowercased": list[str],
    "decimal": list[Character],
    "grouping": list[Character],
    "suffix_marks": list[Character],
    "plurals": list[str],
    "repeats": dict[str, Texts],
    "words": dict[str, Texts],
    "tables": dict[str, list[str] | dict[str, EntryData]],
    "spellers": dict[str, SpellerData],
    "shapes": dict[str, Texts],
    "pieces": dict[str, str],
    "forms": dict[str, FormData | Off],
}
