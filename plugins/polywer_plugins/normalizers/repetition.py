"""Writes out what a repetition mark stands for: the word or phrase before it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from polywer.plugin import Either, Normalizer, Pattern, Readings, Rule, Settings, compile_pattern
from polywer_plugins.schemas import (
    CharacterClass,
    Regex,
    Word,
)

if TYPE_CHECKING:
    from regex import Match

# How many letters a mark can repeat, and how many a syllable can have.
_REACH = 16
_LONGEST_SYLLABLE = 9


def _rules(settings: Settings) -> Iterator[Rule]:
    import regex

    if not settings["mark"]:
        return
    mark = regex.escape(settings["mark"])
    words = frozenset(settings["words"])

    def syllables_ending_at(text: str, end: int) -> list[int]:
        starts = range(max(end - _LONGEST_SYLLABLE, 0), end)
        syllable = compile_pattern(settings["syllable"])
        return [start for start in starts if syllable.fullmatch(text, start, end)]

    def last_words(before: str) -> list[str]:
        """The candidates for the last word of an unspaced text, the likeliest first."""
        endings = (before[start:] for start in range(len(before)))
        if listed := next(filter(words.__contains__, endings), None):
            return [listed]
        starts = syllables_ending_at(before, len(before))
        # A cut that leaves half a syllable before it is the last resort.
        clean = [at for at in starts if not at or syllables_ending_at(before, at)]
        return [before[start:] for start in clean or starts[:1]]

    def wordings(before: str, last: list[str]) -> Either:
        earlier = range(len(before) - len(last[0]))
        syllable = compile_pattern(settings["syllable"])
        return Either(*last, *(before[at:] for at in earlier if syllable.match(before, at)))

    def replace(match: Match[str]) -> Readings | str | None:
        if match["other"]:
            return f" {match['other']} "
        before = match["before"].replace(" ", "")
        last = last_words(before)
        return Readings(last[0], partial(wordings, before, last)) if last else None

    letters = f"[{settings['letters']}--{mark}]"
    context = (
        rf"(?P<before>(?:{letters} ?){{1,{_REACH}}})"
        rf"|(?P<other>[[\p{{L}}\p{{M}}\d]--{settings['letters']}]{{1,{_REACH}}}) ?"
    )
    pattern = rf"(?<=(?:{context})(?:{mark} ?){{0,{_REACH}}}){mark}"
    yield Pattern(pattern, replace, starts=f"[{mark}]")


REPETITION = Normalizer(
    name="repetition",
    summary="a repetition mark as the word or phrase before it",
    data={"mark": "", "letters": "", "syllable": "", "words": []},
    schema={"letters": CharacterClass, "syllable": Regex, "words": list[Word]},
    build=_rules,
)
