"""Errors in whole numbers, whether they were written in digits or in words."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from polywer.plugin import Observe, Settings, Side, compile_pattern
from polywer_plugins.metrics.items import TALLIES, item_metric, item_observer, runs_of
from polywer_plugins.schemas import Regex

_DIGITS = r"[-−]?\p{Sc}?[.,]?\d+(?:[.,:/]\d+)*%?"
_DIGIT_RUN = r"\p{N}+"
_PAUSE = r"[\p{P}--[\-‐‑]]"
# Units are read after each of these amounts, to collect their plural forms.
_AMOUNTS = ("1", "2", "5")


class NumberFinder:
    """A number is all that was read from one written number, or a run of number words.

    Either takes in its sign and its unit.
    """

    def __init__(self, settings: Settings) -> None:
        word, link, sign = (settings[key] or "(?!)" for key in ("word", "link", "sign"))
        edge, space = (r"(?![\p{L}\p{M}])", " ") if settings.spaced else ("", " ?")
        start = r"(?<![\p{L}\p{M}])" if settings.spaced else ""
        one = rf"(?:{_DIGITS}|{start}(?:{word}){edge})"
        unit = "|".join(sorted(set(_units(settings)), key=lambda unit: (-len(unit), unit)))
        # Full case folding would take three times as long.
        self._number = compile_pattern(
            rf"(?i-f)(?:{start}(?:{sign}){space})?{one}(?:{space}(?:(?:{link}){space})?{one})*"
            rf"(?: ?(?:{unit or '(?!)'}){edge})?"
        )
        self._ordinary = compile_pattern(f"(?i){settings['not_alone'] or '(?!)'}")

    def __call__(self, side: Side) -> list[range]:
        pause = compile_pattern(_PAUSE).search
        runs = [side.covering(*match.span()) for match in self._number.finditer(side.text)]
        written: set[int] = set()
        for match in compile_pattern(_DIGIT_RUN).finditer(side.given):
            written.update(_made_from(side.sources, *match.span()))
        if not runs and not written:
            return []
        run_of = {token: run for run in runs for token in run}

        def continues(token: int) -> bool:
            both_written = token in written and token - 1 in written
            if both_written and side.sources[token][0] < side.sources[token - 1][1]:
                return True
            if token - 1 not in run_of.get(token, ()):
                return False
            return not (side.gap(token) if both_written else pause(side.gap(token)))

        return [
            tokens
            for tokens in runs_of(written | run_of.keys(), continues)
            if written.intersection(tokens) or not self._ordinary.fullmatch(side.scored(tokens))
        ]


def _made_from(sources: Sequence[tuple[int, int]], start: int, end: int) -> range:
    """The tokens whose sources overlap a span of the written text."""
    first = bisect_right(sources, start, key=itemgetter(1))
    return range(first, bisect_left(sources, end, first, key=itemgetter(0)))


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
    return item_observer(NumberFinder(settings), exact_extent=True)


NUMBERS = item_metric(
    name="numbers",
    summary="number error rate: whole numbers that were wrong, lost or invented",
    revision=2,
    data={"word": "", "link": "", "sign": "", "not_alone": "", "units": []},
    schema={"word": Regex, "link": Regex, "sign": Regex, "not_alone": Regex, "units": list[str]},
    observe=_observe,
    details=TALLIES,
    undefined="no numbers were found in the texts",
)
