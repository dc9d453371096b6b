"""WER in which each word weighs as much as its class, or as the user's list says."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from typing import Any

from polywer.plugin import (
    Each,
    Figure,
    Metric,
    MetricUnavailable,
    Observation,
    Option,
    PairView,
    Settings,
    SettingsError,
    Side,
    Sums,
    tally,
)
from polywer_plugins.metrics.counts import LABELS, share
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.metrics.names import name_finder
from polywer_plugins.metrics.negations import negation_finder
from polywer_plugins.metrics.numbers import NumberFinder
from polywer_plugins.metrics.phrases import Phrases, lines_of, longest

# A word in two classes belongs to the later one.
_WEIGHTS = {
    "other": (1.0, "any other word"),
    "common": (0.5, "articles, particles and the like"),
    "names": (2.0, "each word of a name"),
    "numbers": (3.0, "each word of a number"),
    "negations": (4.0, "a negation"),
    "listed": (3.0, "each word of an entry in weighted.words that has no weight of its own"),
}

# A token's class and weight.
_Weighed = tuple[str, float]


def _weight(place: str, given: Any) -> float:
    with suppress(TypeError, ValueError):
        if 0 <= float(given) < inf:
            return float(given)
    raise SettingsError(f"{place}: a weight is a number from 0 up, such as 2.5, not {given!r:.40}.")


def _word_weights(given: Any) -> dict[str, float | None]:
    rows: list[tuple[str, Any, str]] = []
    if isinstance(given, str | os.PathLike):
        for line, place in lines_of(given):
            entry, equals, weight = line.replace("\t", "=").rpartition("=")
            rows.append((entry.strip("= "), weight, place) if equals else (line, None, place))
    elif isinstance(given, Mapping):
        rows = [(str(entry), weight, "weighted.words") for entry, weight in given.items()]
    else:
        raise SettingsError("weighted.words must be a path, or a mapping of words to weights.")
    return {
        entry: None if weight is None else _weight(place, weight) for entry, weight, place in rows
    }


class _Weigher:
    def __init__(self, settings: Settings) -> None:
        self._classes = {name: (name, settings[name]) for name in _WEIGHTS}
        self._listed = {
            entry: settings["listed"] if weight is None else weight
            for entry, weight in settings["words"].items()
        }
        self._words = Phrases(self._listed, settings)
        self._numbers = NumberFinder(settings.used["numbers"])
        self._common = {*map(settings.normalize, settings.used["names"]["common"])}
        self._in_reference = PerReference(self._weigh_reference)
        self._names = self._negations = None
        with suppress(MetricUnavailable):  # names then weigh as other words do
            self._names = name_finder(settings.used["names"])
        try:
            self._negations = negation_finder(settings.used["negations"])
        except MetricUnavailable as error:
            if settings["negations"] != settings["other"]:
                raise MetricUnavailable(
                    f"{error}, or --set weighted.negations={settings['other']:g}"
                ) from None

    def __call__(self, view: PairView) -> Iterator[Observation | Each]:
        expected, by_class = self._in_reference(view.reference)
        for sums, tokens in by_class:
            yield Each(sums, view, tokens)
        if not view.has_errors:
            return
        heard: list[_Weighed] = []
        # Deletions alone need nothing of the hypothesis.
        if view.path.strip("CD"):
            names = self._names.heard(view.reference, view.hypothesis) if self._names else []
            heard = self._weighed(view.hypothesis, names)
        for operation, reference, hypothesis in view.steps(hits=False):
            weighed = expected[reference.start] if reference else heard[hypothesis.start]
            if hypothesis and heard[hypothesis.start][1] > weighed[1]:
                weighed = heard[hypothesis.start]
            sums, label = _sums_and_label(operation, *weighed)
            yield Observation(sums, view, reference, hypothesis, label)

    def _weigh_reference(self, side: Side) -> tuple[list[_Weighed], list[tuple[Sums, list[int]]]]:
        """Each token's class and weight, and the tokens grouped by the sums that they add."""
        weighed = self._weighed(side, self._names.expected(side) if self._names else [])
        by_class = defaultdict(list)
        for token, each in enumerate(weighed):
            by_class[each].append(token)
        return weighed, [
            ({"weight": weight, f"weight:{name}": weight}, tokens)
            for (name, weight), tokens in by_class.items()
        ]

    def _weighed(self, side: Side, names: Sequence[range]) -> list[_Weighed]:
        common, other = self._classes["common"], self._classes["other"]
        weighed = [common if token.lower() in self._common else other for token in side.tokens]
        negations = self._negations(side) if self._negations else []
        found = {"names": names, "numbers": self._numbers(side), "negations": negations}
        for name, items in found.items():
            for tokens in items:
                weighed[tokens.start : tokens.stop] = [self._classes[name]] * len(tokens)
        for start, end, entries in longest(self._words.every(side.text)):
            for token in side.covering(start, end):
                weighed[token] = "listed", max(self._listed[entry] for entry in entries)
        return weighed


@lru_cache(maxsize=1024)
def _sums_and_label(operation: str, name: str, cost: float) -> tuple[Sums, str]:
    label = f"{LABELS[operation]}, costs {cost:g}" if cost else ""
    return {"cost": cost, f"cost:{name}": cost}, label


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    weights, costs = tally(sums, "weight"), tally(sums, "cost")
    for name in _WEIGHTS:
        if name in weights or name in costs:
            yield Figure("share_of_weight", share(weights.get(name, 0), sums["weight"]), of=name)
            yield Figure("share_of_cost", share(costs.get(name, 0), sums["cost"]), of=name)


WEIGHTED = Metric(
    name="weighted",
    summary="weighted word error rate: negations, numbers and names cost more",
    revision=2,
    options={
        **{
            name: Option(
                weight, f"the weight of {what}", parse=partial(_weight, f"weighted.{name}")
            )
            for name, (weight, what) in _WEIGHTS.items()
        },
        "words": Option({}, "a file with `phrase = weight` on each line", parse=_word_weights),
    },
    uses=("names", "negations", "numbers"),
    unit="word",
    observe=_Weigher,
    severity="cost",
    sums=("cost", "weight"),
    details=("cost", "weight"),
    rate=lambda sums: sums["cost"] / (sums["weight"] or 1),
    figures=_figures,
)
