"""Parts of words that have several spellings in some surroundings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict

from polywer.plugin import (
    Either,
    FirstOf,
    Normalizer,
    Pattern,
    Readings,
    Rule,
    Settings,
)
from polywer_plugins.schemas import (
    CharacterClass,
    Regex,
    Word,
    at_least,
    fills_from_find,
)

if TYPE_CHECKING:
    from regex import Match


def _readings(spellings: Sequence[str], match: Match[str]) -> Readings:
    default, *others = map(match.expand, spellings)
    return Readings(default, Either(*others))


class _Rule(TypedDict):
    at: CharacterClass
    find: Regex
    spellings: Annotated[list[str], at_least(2)]


def _pattern(rule: Any) -> Pattern:
    replace = partial(_readings, rule["spellings"])
    return Pattern(rule["find"], replace, starts=rule["at"], within_word=True)


def _rules(settings: Settings) -> Iterator[Rule]:
    yield FirstOf([_pattern(rule) for rule in settings["rules"].values() if rule])


VARIANTS = Normalizer(
    name="variants",
    summary="parts of words that may be spelled in several ways match each of them",
    data={"rules": {}},
    schema={
        "rules": dict[Word, Annotated[_Rule, fills_from_find("spellings")] | Literal["", False]]
    },
    build=_rules,
)
