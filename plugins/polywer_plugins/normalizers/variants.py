"""Parts of words that have several spellings in some surroundings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from polywer.plugin import (
    Either,
    FirstOf,
    Normalizer,
    Pattern,
    Readings,
    Rule,
    Settings,
    SettingsError,
)

if TYPE_CHECKING:
    from regex import Match


def _readings(spellings: Sequence[str], match: Match[str]) -> Readings:
    default, *others = map(match.expand, spellings)
    return Readings(default, Either(*others))


def _pattern(name: str, rule: Any) -> Pattern:
    complete = isinstance(rule, dict) and rule.keys() == {"at", "find", "spellings"}
    if not complete or not isinstance(rule["spellings"], list) or len(rule["spellings"]) < 2:
        raise SettingsError(
            f"variants.rules.{name} needs the keys at, find and spellings, a list of two or more."
        )
    replace = partial(_readings, rule["spellings"])
    return Pattern(rule["find"], replace, starts=rule["at"], within_word=True)


def _rules(settings: Settings) -> Iterator[Rule]:
    yield FirstOf([_pattern(name, rule) for name, rule in settings["rules"].items() if rule])


VARIANTS = Normalizer(
    name="variants",
    summary="parts of words that may be spelled in several ways match each of them",
    data={"rules": {}},
    build=_rules,
)
