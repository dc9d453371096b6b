"""Drops punctuation, but not the marks that are part of a word or a number."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING

from polywer.plugin import FirstOf, Normalizer, Option, Pattern, Rule, Settings
from polywer_plugins.schemas import (
    CharacterClass,
    Regex,
    Word,
)

if TYPE_CHECKING:
    from regex import Match


def _rules(settings: Settings) -> Iterator[Rule]:
    keep = settings["keep"]

    def pattern(source: str, replace: str | Callable[[Match[str]], str]) -> Pattern:
        return Pattern(source, replace, settings["starts"], within_word=True)

    def marks(context: str, gap: str) -> list[Pattern]:
        def replace(match: Match[str]) -> str:
            return f" {match[0]} " if keep == "all" or match[0] in keep else gap

        sources = [f"(?:{settings['marks']})", "."] if settings["marks"] else ["."]
        return [pattern(context + source, replace if keep else gap) for source in sources]

    contexts = filter(None, settings["meaningful"].values())
    kept = [pattern(f"(?={context}).", itemgetter(0)) for context in contexts]
    # The context is in the pattern, because the engine remembers a function's answer for each mark.
    closing = marks(f"(?={settings['closing']})", "") if settings["closing"] else []
    yield FirstOf([*kept, *closing, *marks("", " ")])


PUNCTUATION = Normalizer(
    name="punctuation",
    summary="punctuation dropped; signs, decimal marks and apostrophes within words stay",
    options={"keep": Option("", "marks to score as tokens, such as '?!', or 'all'")},
    data={"marks": "", "starts": "", "meaningful": {}, "closing": ""},
    schema={
        "marks": Regex,
        "starts": CharacterClass,
        "meaningful": dict[Word, Regex],
        "closing": Regex,
    },
    build=_rules,
)
