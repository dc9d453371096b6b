"""Drops punctuation, but not the marks that are part of a word or a number."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import TYPE_CHECKING

from polywer.plugin import FirstOf, Normalizer, Option, Pattern, Rule, Settings, compile_pattern
from polywer_plugins.normalizers import shapes

if TYPE_CHECKING:
    from regex import Match


def _rules(settings: Settings) -> Iterator[Rule]:
    keep = settings["keep"]

    def replace(match: Match[str]) -> str:
        mark = match[0]
        if keep == "all" or mark in keep:
            return f" {mark} "
        closes = settings["closing"] and compile_pattern(settings["closing"]).match(
            match.string, match.start()
        )
        return "" if closes else " "

    kept = [
        Pattern(f"(?={context}).", itemgetter(0), settings["starts"], within_word=True)
        for context in filter(None, settings["meaningful"].values())
    ]
    dropped = replace if keep or settings["closing"] else " "
    marks = [
        Pattern(mark, dropped, settings["starts"], within_word=True)
        for mark in (settings["marks"] or "(?!)", ".")
    ]
    yield FirstOf([*kept, *marks])


PUNCTUATION = Normalizer(
    name="punctuation",
    summary="punctuation dropped; signs, decimal marks and apostrophes within words stay",
    options={"keep": Option("", "marks to score as tokens, such as '?!', or 'all'")},
    data={"marks": "", "starts": "", "meaningful": {}, "closing": ""},
    check=shapes.shaped(
        "punctuation",
        marks=shapes.pattern,
        starts=shapes.character_class,
        meaningful=shapes.table_of(shapes.pattern),
        closing=shapes.pattern,
    ),
    build=_rules,
)
