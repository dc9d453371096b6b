"""Errors in negations, such as "not" and "never"."""

from __future__ import annotations

from collections.abc import Callable

from polywer.plugin import MetricUnavailable, Observe, Settings, Side, compile_pattern
from polywer_plugins.metrics.items import item_metric, item_observer
from polywer_plugins.metrics.phrases import Occurrence, Phrases, longest, tokens_of
from polywer_plugins.metrics.terms import entries_option, observe_entries
from polywer_plugins.schemas import Regex


def negation_finder(settings: Settings) -> Callable[[Side], list[range]]:
    if settings["entries"]:
        return Phrases(settings["entries"], settings).items
    if not settings["words"] and not settings["pattern"]:
        reason = settings["unlisted"] or "this locale has no list of negations"
        raise MetricUnavailable(f"{reason}. Give your own list with --terms negations=FILE")
    exceptions = set(settings["except"])
    phrases = Phrases([*settings["words"], *exceptions], settings)
    negation = compile_pattern(f"(?i-f){settings['pattern'] or '(?!)'}")

    def spans(text: str) -> list[Occurrence]:
        matched = [Occurrence(*match.span(), []) for match in negation.finditer(text)]
        found = longest(phrases.every(text) + matched)
        return [each for each in found if exceptions.isdisjoint(each.entries)]

    return lambda side: tokens_of(side, spans(side.text))


def _observe(settings: Settings) -> Observe:
    if settings["entries"]:
        return observe_entries(settings)
    return item_observer(negation_finder(settings))


NEGATIONS = item_metric(
    name="negations",
    summary="negation error rate: negations that were lost, changed or invented",
    revision=2,
    options=entries_option("negations to count in place of the locale's"),
    data={"words": [], "pattern": "", "except": [], "unlisted": ""},
    schema={"words": list[str], "pattern": Regex, "except": list[str]},
    observe=_observe,
    undefined="the texts have no negations",
)
