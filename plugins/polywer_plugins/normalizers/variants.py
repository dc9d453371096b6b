"""Parts of words that have several spellings in some surroundings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, TypedDict

from polywer.plugin import (
    Alike,
    Either,
    FirstOf,
    Normalizer,
    Pattern,
    Readings,
    Rule,
    Settings,
)
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import (
    CharacterClass,
    Regex,
    Word,
    at_least,
    fills_from_find,
)

if TYPE_CHECKING:
    from regex import Match


def _readings(spellings: Sequence[str], match: "Match[str]") -> Readings:
    default, *others = map(match.expand, spellings)
    return Readings(default, Either(*others))


class _Rule(TypedDict):
    at: CharacterClass
    find: Regex
    followed_by: NotRequired[CharacterClass]
    spellings: Annotated[list[str], at_least(2)]


def _pattern(rule: Any) -> Pattern:
    replace = partial(_readings, rule["spellings"])
    return Pattern(
        rule["find"], replace, rule["at"], within_word=True, followed_by=rule.get("followed_by")
    )


def _any_word(words: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest word at a place. Only those with the right first letter are tried."""
    rests: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        rests.setdefault(re.escape(word[0]), []).append(re.escape(word[1:]))
    return re.compile("|".join(f"{first}(?:{'|'.join(rests[first])})" for first in rests))


def _listed_words(table: str) -> Alike:
    """Spellings of whole words, as in "身份=身分", for scripts that have no spaces."""
    groups = [group.split("=") for group in table.split()]
    spellings = {word: sorted({*group} - {word}) for group in groups for word in group}
    reach = max(map(len, spellings))
    listed = cache(lambda: _any_word(spellings))

    def find(
        reference: str, start: int, end: int, hypothesis: str, other_start: int, other_end: int
    ) -> list[tuple[int, int, int, int]]:
        found = []
        for one in listed().finditer(reference, max(start - reach, 0), end + reach):
            for other in spellings[one[0]]:
                at = hypothesis.find(other, max(other_start - reach, 0), other_end + reach)
                if at >= 0:
                    found.append((one.start(), one.end(), at, at + len(other)))
        return found

    return Alike(find, holding=first_characters("".join(spellings)))


def _rules(settings: Settings) -> Iterator[Rule]:
    yield FirstOf([_pattern(rule) for rule in settings["rules"].values() if rule])
    if settings["words"].strip():
        yield _listed_words(settings["words"])


VARIANTS = Normalizer(
    name="variants",
    summary="words, and parts of words, that have several spellings match each of them",
    revision=2,
    data={"rules": {}, "words": ""},
    schema={
        "rules": dict[Word, Annotated[_Rule, fills_from_find("spellings")] | Literal["", False]]
    },
    build=_rules,
)
