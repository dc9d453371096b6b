"""Differences of spelling that a language's writers make at will."""

from collections.abc import Iterator, Mapping
from operator import methodcaller
from typing import Annotated, NotRequired, TypedDict

from polywer.plugin import Characters, Normalizer, Pattern, Rule, Settings
from polywer_plugins.schemas import (
    Character,
    CharacterClass,
    Regex,
    fills_from_find,
)


def _pattern(rule: Mapping[str, str]) -> Pattern:
    replace = methodcaller("expand", rule["put"]) if "\\" in rule["put"] else rule["put"]
    return Pattern(
        rule["find"], replace, rule["at"], within_word=True, followed_by=rule.get("followed_by")
    )


def _rules(settings: Settings) -> Iterator[Rule]:
    yield from (_pattern(rule) for rule in settings["rewrite"] if rule.get("first"))
    if settings["optional"]:
        yield Characters(lambda _: "", settings["optional"])
    if settings["fold"]:
        yield Characters(settings["fold"])
    yield from (_pattern(rule) for rule in settings["rewrite"] if not rule.get("first"))


def _alphabet(settings: Settings) -> Iterator[Rule]:
    yield from map(_pattern, settings["rewrite"])
    if settings["letters"]:
        yield Characters(settings["letters"])


class _Rewrite(TypedDict):
    at: CharacterClass
    find: Regex
    put: str
    followed_by: NotRequired[CharacterClass]


class _OrderedRewrite(_Rewrite):
    first: NotRequired[bool]


ORTHOGRAPHY = Normalizer(
    name="orthography",
    summary="optional marks dropped, and variant letters and typing orders made one",
    revision=2,
    data={"optional": "", "fold": {}, "rewrite": []},
    schema={
        "optional": CharacterClass,
        "fold": dict[Character, str],
        "rewrite": list[Annotated[_OrderedRewrite, fills_from_find("put")]],
    },
    build=_rules,
)
ALPHABET = Normalizer(
    name="alphabet",
    summary="a language with two alphabets is scored in one of them",
    data={"rewrite": [], "letters": {}},
    schema={
        "rewrite": list[Annotated[_Rewrite, fills_from_find("put")]],
        "letters": dict[Character, str],
    },
    build=_alphabet,
)
