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
)
from polywer_plugins.normalizers import shapes

if TYPE_CHECKING:
    from regex import Match


def _readings(spellings: Sequence[str], match: Match[str]) -> Readings:
    default, *others = map(match.expand, spellings)
    return Readings(default, Either(*others))


def _check_rule(key: str, rule: Any) -> None:
    keys = {
        "at": shapes.character_class,
        "find": shapes.pattern,
        "spellings": shapes.list_of(shapes.text, 2),
    }
    if rule:
        shapes.rewrite(keys, "spellings")(key, rule)


def _pattern(rule: Any) -> Pattern:
    replace = partial(_readings, rule["spellings"])
    return Pattern(rule["find"], replace, starts=rule["at"], within_word=True)


def _rules(settings: Settings) -> Iterator[Rule]:
    yield FirstOf([_pattern(rule) for rule in settings["rules"].values() if rule])


VARIANTS = Normalizer(
    name="variants",
    summary="parts of words that may be spelled in several ways match each of them",
    data={"rules": {}},
    check=shapes.shaped("variants", rules=shapes.table_of(_check_rule)),
    build=_rules,
)
