"""Errors in whole numbers, whether they were written in digits or in words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from polywer.plugin import Metric, Observe, Settings, Side, compile_pattern
from polywer_plugins.metrics.counts import COUNTS
from polywer_plugins.metrics.items import TALLIES, item_error_rate, item_figures, judge
from polywer_plugins.schemas import (
    Regex,
)

_DIGITS = r"[-−]?\p{Sc}?[.,]?\d+(?:[.,:/]\d+)*%?"
_DIGIT = r"\p{N}"
_PAUSE = r"[\p{P}--[\-‐‑]]"
# Enough to meet each plural form of a unit.
_AMOUNTS = ("1", "2", "5")


class NumberFinder:
    """A number is all that was read from one written number, or a run of number words.

    Either takes in its sign and its unit.
    """

    def __init__(self, settings: Settings) -> None:
        word, link, sign = (settings[key] or "(?!)" for key in ("word", "link", "sign"))
        edge, space = (r"(?![\p{L}\p{M}])", " ") if settings.spaced else ("", " ?")
        start = r"(?<![\p{L}\p{M}])" * settings.spaced
        one = rf"(?:{_DIGITS}|{start}(?:{word}){edge})"
        unit = "|".join(sorted(set(_units(settings)), key=lambda unit: (-len(unit), unit)))
        # Full case folding would take three times as long.
        number = compile_pattern(
            rf"(?i-f)(?:{start}(?:{sign}){space})?{one}(?:{space}(?:(?:{link}){space})?{one})*"
            rf"(?: ?(?:{unit or '(?!)'}){edge})?"
        )
        # Most hypotheses are the same as their reference.
        self._spans = lru_cache(maxsize=1)(lambda text: [m.span() for m in number.finditer(text)])
        self._ordinary = compile_pattern(f"(?i){settings['not_alone'] or '(?!)'}")

    def __call__(self, side: Side) -> list[range]:
        digit, pause = compile_pattern(_DIGIT).search, compile_pattern(_PAUSE).search
        runs = [side.covering(*span) for span in self._spans(side.text)]
        written = set()
        if digit(side.given):
            written = {at for at, source in enumerate(side.sources) if digit(side.given, *source)}
        elif not runs:
            return []
        run_of = {token: run for run in runs for token in run}

        def continues(token: int) -> bool:
            both_written = token in written and token - 1 in written
            if both_written and side.sources[token][0] < side.sources[token - 1][1]:
                return True
            if token - 1 not in run_of.get(token, ()):
                return False
            return not (side.gap(token) if both_written else pause(side.gap(token)))

        items: list[range] = []
        for token in sorted(written | run_of.keys()):
            start = items.pop().start if items and continues(token) else token
            items.append(range(start, token + 1))
        return [
            tokens
            for tokens in items
            if written.intersection(tokens) or not self._ordinary.fullmatch(side.scored(tokens))
        ]


def _units(settings: Settings) -> Iterator[str]:
    """A pattern for each unit, as the locale reads it after a number."""
    import regex

    for amount in _AMOUNTS:
        number = settings.normalize(amount)
        for unit in settings["units"]:
            said = settings.normalize(f"{amount} {unit}")
            if said.startswith(number) and said != number:
                yield regex.escape(said.removeprefix(number).strip())


def _observe(settings: Settings) -> Observe:
    find = NumberFinder(settings)
    return lambda view: judge(view, find(view.reference), find(view.hypothesis), grows=True)


NUMBERS = Metric(
    name="numbers",
    summary="number error rate: whole numbers that were wrong, lost or invented",
    data={"word": "", "link": "", "sign": "", "not_alone": "", "units": []},
    schema={"word": Regex, "link": Regex, "sign": Regex, "not_alone": Regex, "units": list[str]},
    unit="main",
    observe=_observe,
    sums=COUNTS,
    details=TALLIES,
    rate=item_error_rate,
    undefined="no numbers were found in the texts",
    figures=item_figures,
)
