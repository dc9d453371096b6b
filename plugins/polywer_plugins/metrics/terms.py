"""Errors in the entries of a user's list."""

from __future__ import annotations

from collections.abc import Iterator

from polywer.plugin import (
    Each,
    Flag,
    Metric,
    Observation,
    Observe,
    Option,
    PairView,
    Settings,
    SettingsError,
    Side,
    Sums,
)
from polywer_plugins.metrics.counts import COUNTS
from polywer_plugins.metrics.items import TALLIES, item_error_rate, item_figures, judge
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.metrics.phrases import Phrases, entries_of, longest, tokens_of

DETAILS = (*TALLIES, "seen")


def entries_option(help: str, flag: Flag | None = None) -> dict[str, Option]:
    return {
        "entries": Option(
            [], f"{help}: a file with one a line, or a list", parse=entries_of, flag=flag
        )
    }


def observe_entries(settings: Settings) -> Observe:
    if not settings["entries"]:
        raise SettingsError(
            "terms needs a list. Give --terms NAME=FILE, or in Python "
            "metrics=['terms:NAME'] and options={'terms:NAME.entries': FILE}."
        )
    phrases = Phrases(settings["entries"], settings)

    @PerReference
    def in_reference(side: Side) -> tuple[list[range], list[tuple[Sums, range]]]:
        """The items, and every occurrence of an entry, also within a longer one."""
        found = phrases.every(side.text)
        seen: list[tuple[Sums, range]] = [
            ({f"seen:{entry}": 1 for entry in entries}, side.covering(start, end))
            for start, end, entries in found
        ]
        return tokens_of(side, longest(found)), seen

    def observe(view: PairView) -> Iterator[Observation | Each]:
        expected, seen = in_reference(view.reference)
        for sums, tokens in seen:
            yield Observation(sums, view, tokens, range(0))
        yield from judge(view, expected, phrases.items)

    return observe


_FLAG = Flag(
    "terms",
    "count the errors in a list of terms, one a line, as the metric terms:NAME; may be "
    "repeated. NAME may be names or negations, to give those metrics their lists",
    shared_with=("bwer",),
)
TERMS = Metric(
    name="terms",
    summary="term error rate: errors in the entries of your own list; see --terms",
    revision=2,
    options=entries_option("the terms", _FLAG),
    family=True,
    unit="main",
    observe=observe_entries,
    sums=COUNTS,
    details=DETAILS,
    rate=item_error_rate,
    undefined="no entry of its list occurs in the texts",
    figures=item_figures,
)
