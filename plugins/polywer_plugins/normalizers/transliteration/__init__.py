"""Lets a word in Latin letters match its transliteration: "credit card" and क्रेडिट कार्ड."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict

from polywer.plugin import Alike, Normalizer, Option, Rule, Settings, SettingsError, unknown
from polywer_plugins.schemas import Character, Word, at_least

if TYPE_CHECKING:
    from .finding import Finder


def _readable(table: str) -> None:
    from .scripts import check_table

    check_table(table)


_Table = Annotated[str, _readable]


class _Script(TypedDict):
    block: Annotated[list[Character], at_least(2)]
    like: NotRequired[str]
    letters: NotRequired[_Table]
    latin: NotRequired[_Table]
    near: NotRequired[_Table]
    unwritten: NotRequired[str]
    leading: NotRequired[str]
    trailing: NotRequired[str]
    translations: NotRequired[str]
    particles: NotRequired[str]


def _check(settings: Settings) -> None:
    scripts = settings["scripts"]
    for name, script in scripts.items():
        if script.get("like", name) not in scripts:
            problem = unknown("script", script["like"], scripts)
            raise SettingsError(f"transliteration.scripts.{name}.like: {problem}")


def _rules(settings: Settings) -> Iterator[Rule]:
    @cache
    def finder() -> Finder:
        from .finding import Finder

        return Finder(settings)

    def find(
        reference: str, start: int, end: int, hypothesis: str, other_start: int, other_end: int
    ) -> Iterable[tuple[int, int, int, int]]:
        return finder().find(reference, start, end, hypothesis, other_start, other_end)

    blocks = "".join("-".join(script["block"]) for script in settings["scripts"].values())
    if blocks and settings["match"] != "off":
        yield Alike(find, holding=f"[{blocks}]", also_holding=r"\p{Latin}")


TRANSLITERATION = Normalizer(
    name="transliteration",
    summary="a word in Latin letters matches the same word in another script",
    options={
        "match": Option(
            "words",
            "match single words, also whole texts that are in Latin letters, or nothing",
            ("words", "all", "off"),
        )
    },
    data={"latin": "", "names": "", "near": "", "scripts": {}},
    schema={"latin": _Table, "names": _Table, "near": _Table, "scripts": dict[Word, _Script]},
    check=_check,
    build=_rules,
)
