"""Errors in the entries of a user's list."""

from __future__ import annotations

from collections.abc import Iterator

from polywer.plugin import (
    Flag,
    Metric,
    Observation,
    Observe,
    Option,
    PairView,
    Settings,
    SettingsError,
)
from polywer_plugins.metrics.counts import COUNTS
from polywer_plugins.metrics.items import TALLIES, item_error_rate, item_figures, judge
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

    def observe(view: PairView) -> Iterator[Observation]:
        reference, hypothesis = view.reference, view.hypothesis
        found = phrases.every(reference.text)
        for start, end, entries in found:
            seen = {f"seen:{entry}": 1 for entry in entries}
            yield Observation(seen, view, reference.covering(start, end), range(0))
        heard = longest(phrases.every(hypothesis.text))
        yield from judge(view, tokens_of(reference, longest(found)), tokens_of(hypothesis, heard))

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
