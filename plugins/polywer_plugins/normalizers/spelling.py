"""Writes the accepted spellings of a word in one way."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NotRequired, TypedDict

from polywer.plugin import Normalizer, Rule, Settings, SettingsError, Words, compile_pattern
from polywer_plugins.schemas import (
    Regex,
    Word,
    at_least,
    fills_from_find,
)


def _family(name: str, family: Mapping[str, Any]) -> dict[str, str]:
    """Each stem with each prefix and ending, mapped to the same with its letters swapped."""
    place = f"spelling.families.{name}"
    old, new = family["swap"]
    prefixes = ["", *family.get("prefixes", "").split()]
    endings = [ending.strip("-") for ending in family.get("endings", "-").split()]
    variants: dict[str, str] = {}
    for stem in family["stems"].split():
        head, found, tail = stem.rpartition(old)
        if not found:
            raise SettingsError(f"{place}: the stem {stem!r} does not hold {old!r}.")
        variants |= {
            prefix + stem + ending: prefix + head + new + tail + ending
            for prefix in prefixes
            for ending in endings
        }
    return variants


def _rules(settings: Settings) -> Iterator[Rule]:
    variants: dict[str, str] = {}
    for name, family in settings["families"].items():
        variants |= _family(name, family)
    variants |= settings["words"]
    patterns = settings["patterns"].values()
    rewrites = [(rule["holding"], rule["find"], rule["put"]) for rule in patterns]

    def respell(word: str) -> str:
        if word in variants:
            return variants[word]
        if "'" in word:
            stem, mark, ending = word.partition("'")
            return respell(stem) + mark + ending
        for holding, find, put in rewrites:
            if holding in word:
                word = compile_pattern(find).sub(put, word)
        return word

    if variants or rewrites:
        yield Words(respell)


class _Family(TypedDict):
    swap: Annotated[list[str], at_least(2)]
    stems: str
    prefixes: NotRequired[str]
    endings: NotRequired[str]


class _Rewrite(TypedDict):
    holding: str
    find: Regex
    put: str


SPELLING = Normalizer(
    name="spelling",
    summary="the accepted spellings of a word made one",
    data={"words": {}, "families": {}, "patterns": {}},
    schema={
        "words": dict[Word, str],
        "families": dict[Word, _Family],
        "patterns": dict[Word, Annotated[_Rewrite, fills_from_find("put")]],
    },
    build=_rules,
)
