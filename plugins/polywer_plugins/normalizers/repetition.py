"""Writes out what a repetition mark stands for: the word or phrase before it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from polywer.plugin import Either, Normalizer, Pattern, Readings, Rule, Settings

if TYPE_CHECKING:
    from regex import Match

# How far back a mark reaches, in characters and in syllables.
_REACH = 24
_MOST_SYLLABLES = 5


def _rules(settings: Settings) -> Iterator[Rule]:
    import regex

    if not settings["mark"]:
        return
    mark = regex.escape(settings["mark"])
    words = frozenset(settings["words"])
    syllable = cache(lambda: regex.compile(settings["syllable"], regex.V1))

    def syllables_ending_at(text: str, end: int) -> list[int]:
        fits = syllable().fullmatch
        return [start for start in range(end) if fits(text, start, end)]

    def phrases(before: str) -> Either:
        starts = found = {len(before)}
        for _ in range(_MOST_SYLLABLES):
            starts = {start for end in starts for start in syllables_ending_at(before, end)}
            found = found | starts
        return Either(*(before[start:] for start in sorted(found)[:-1]))

    def last_word(before: str) -> str | None:
        endings = (before[start:] for start in range(len(before)))
        if listed := next(filter(words.__contains__, endings), None):
            return listed
        starts = syllables_ending_at(before, len(before))
        return before[starts[0] :] if starts else None

    def replace(match: Match[str]) -> Readings | str | None:
        if match["other"]:
            return f" {match['other']} "
        before = match["before"].replace(" ", "")
        word = last_word(before)
        return Readings(word, partial(phrases, before)) if word else None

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
    build=_rules,
)
