"""Errors in the entries of a user's list."""

from __future__ import annotations

from collections.abc import Iterator

from polywer.plugin import (
    Each,
    Flag,
    Observation,
    Observe,
    Option,
    PairView,
    Settings,
    SettingsError,
    Side,
)
from polywer_plugins.metrics.items import item_metric, observe_items
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.metrics.phrases import Phrases, entries_of, longest, tokens_of


def entries_option(what: str, flag: Flag | None = None) -> dict[str, Option]:
    help = f"{what}: a file with one a line, or a list"
    return {"entries": Option([], help, parse=entries_of, flag=flag)}


def observe_entries(settings: Settings) -> Observe:
    if not settings["entries"]:
        raise SettingsError(
            "terms needs a list. Give --terms NAME=FILE, or in Python "
            "metrics=['terms:NAME'] and options={'terms:NAME.entries': FILE}."
        )
    phrases = Phrases(settings["entries"], settings)

    @PerReference
    def in_reference(side: Side) -> tuple[list[range], list[tuple[dict[str, int], range]]]:
        """The items, and every occurrence of an entry, also within a longer one."""
        found = phrases.every(side.text)
        seen = [
            ({f"seen:{entry}": 1 for entry in entries}, side.covering(start, end))
            for start, end, entries in found
        ]
        return tokens_of(side, longest(found)), seen

    def observe(view: PairView) -> Iterator[Observation | Each]:
        expected, seen = in_reference(view.reference)
        for sums, tokens in seen:
            yield Observation(sums, view, tokens, range(0))
        yield from observe_items(view, expected, phrases.items)

    return observe


_FLAG = Flag(
    "terms",
    "count the errors in a list of terms, one a line, as the metric terms:NAME; may be "
    "repeated. NAME may be names or negations, to give those metrics their lists",
    shared_with=("bwer",),
)
TERMS = item_metric(
    name="terms",
    summary="term error rate: errors in the entries of your own list; see --terms",
    revision=2,
    options=entries_option("the terms", _FLAG),
    family=True,
    observe=observe_entries,
    undefined="no entry of its list occurs in the texts",
)
