"""Drops punctuation, but not the marks that are part of a word or a number."""

from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, NotRequired, TypedDict

from polywer.plugin import FirstOf, Normalizer, Option, Pattern, Replacement, Rule, Settings
from polywer_plugins.schemas import (
    CharacterClass,
    Regex,
    Word,
)

if TYPE_CHECKING:
    from regex import Match

    _Replace = str | Callable[[Match[str]], Replacement | None]


class _Place(TypedDict):
    """A pattern, with the marks at which it is worth trying."""

    find: Regex
    at: NotRequired[CharacterClass]
    followed_by: NotRequired[CharacterClass]


def _rules(settings: Settings) -> Iterator[Rule]:
    keep = settings["keep"]

    def pattern(
        context: str, given: str | _Place, replace: "_Replace", shape: str = "{}"
    ) -> Pattern:
        place = given if isinstance(given, Mapping) else _Place(find=given)
        return Pattern(
            context + shape.format(place["find"]),
            replace,
            place.get("at", settings["starts"]),
            within_word=True,
            followed_by=place.get("followed_by"),
        )

    def marks(context: str, gap: str) -> list[Pattern]:
        def replace(match: "Match[str]") -> str:
            return f" {match[0]} " if keep == "all" or match[0] in keep else gap

        single = pattern(context, ".", replace if keep else gap)
        if not settings["marks"]:
            return [single]
        return [pattern(context, settings["marks"], single.replace, "(?:{})"), single]

    contexts = filter(None, settings["meaningful"].values())
    kept = [pattern("", context, itemgetter(0), "(?={}).") for context in contexts]
    # The context is in the pattern, because the engine remembers a function's answer for each mark.
    closing = marks(f"(?={settings['closing']})", "") if settings["closing"] else []
    yield FirstOf([*kept, *closing, *marks("", " ")])


PUNCTUATION = Normalizer(
    name="punctuation",
    summary="punctuation dropped; signs, decimal marks and apostrophes within words stay",
    options={"keep": Option("", "marks to score as tokens, such as '?!', or 'all'")},
    data={"marks": "", "starts": "", "meaningful": {}, "closing": ""},
    schema={
        "marks": Regex | _Place,
        "starts": CharacterClass,
        "meaningful": dict[Word, Regex | _Place],
        "closing": Regex,
    },
    build=_rules,
)
