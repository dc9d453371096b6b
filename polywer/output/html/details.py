"""What is shown of one system in one locale: its steps, and where its errors lie."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil, inf
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from polywer.components.registry import registry
from polywer.explanation.ladder import Rung, ladder
from polywer.listing.errors import defined, goodness
from polywer.markup.references import REFERENCES
from polywer.output.html.address import transcripts_link
from polywer.output.html.answer import unit_name
from polywer.output.html.charts import Bar, Bars
from polywer.output.html.stats import PassageCounts, ResultStats
from polywer.scoring.results import Result

# In characters of text. A ladder scores the text again for every step.
_MOST_FOR_EVERY_LADDER, _MOST_FOR_ONE_LADDER = 400_000, 2_000_000
_MOST_BARS = 12
_BINS = {
    0.0: "no errors",
    0.05: "up to 5%",
    0.1: "5 to 10%",
    0.2: "10 to 20%",
    0.3: "20 to 30%",
    0.5: "30 to 50%",
    1.0: "50 to 100%",
    inf: "over 100%",
}


class StepRates(NamedTuple):
    """The rate before and after a step, where worked out, and the differences that it forgave."""

    name: str
    summary: str
    before: float | None
    after: float | None
    forgiven: int


def ladders(groups: Sequence[Sequence[Result]]) -> list[list[list[Rung]]]:
    """The ladder of each result in each group. In a large run, at most the first has one."""
    results = [result for group in groups for result in group]
    if sum(map(_size, results)) > _MOST_FOR_EVERY_LADDER:
        has_one = len(groups) == 1 and _size(results[0]) <= _MOST_FOR_ONE_LADDER
        results = results[:1] if has_one else []
    found = {id(result): ladder(result) for result in results}
    return [[found.get(id(result), []) for result in group] for group in groups]


def _size(result: Result) -> int:
    return sum(len(pair.reference) + len(pair.hypothesis) for pair in result.pairs)


def steps_of(stats: ResultStats, rungs: Sequence[Rung]) -> list[StepRates]:
    """The steps that did anything. With a ladder, in their order, else the busiest first."""
    forgiven = Counter(stats.forgiven)
    if not rungs:
        return [
            StepRates(name, summary_of(name), None, None, n) for name, n in forgiven.most_common()
        ]
    steps = []
    for before, after in pairwise(rungs):
        name = str(after.step)
        rates = defined(before.rate), defined(after.rate)
        if rates[0] != rates[1] or forgiven[name]:
            # If a step runs twice, its whole count is shown at its first run.
            steps.append(StepRates(name, summary_of(name), *rates, forgiven.pop(name, 0)))
    if forgiven[REFERENCES] and steps:
        # Further references apply at every rung, so the rate is the same before and after.
        rate = steps[-1].after
        steps.append(
            StepRates(REFERENCES, summary_of(REFERENCES), rate, rate, forgiven[REFERENCES])
        )
    return steps


def summary_of(step: str) -> str:
    if step == REFERENCES:
        return "a further reference has these words"
    return str(registry().get("normalizer", step).component.summary)


def distribution(stats: ResultStats) -> Bars | None:
    """A chart of error rates: along one document, by name for a few pairs, else a histogram."""
    result, passages = stats.result, stats.passages
    if stats.aligns_itself or len(passages) < 2:
        return None
    unit = unit_name(result, result.main)
    caption = f"Errors as a share of the reference's {unit}s."
    if result.primary.utterances == 1:
        size = ceil(len(passages) / _MOST_BARS)
        parts = [passages[at : at + size] for at in range(0, len(passages), size)]
        bars = [
            _bar(f"from {own[0].place}", own, transcripts_link(result, at=own[0].number))
            for own in parts
        ]
        return Bars("Errors along the transcript", caption, bars)
    if len(passages) <= 2 * _MOST_BARS:
        pairs = [list(own) for _, own in groupby(passages, attrgetter("name"))]
        bars = [
            _bar(own[0].name, own, transcripts_link(result, id=own[0].name))
            for own in sorted(pairs, key=_rate, reverse=True)
        ]
        return Bars("Errors by transcript", caption, bars)
    limits = list(_BINS)
    counts = Counter(bisect_left(limits, each.errors / (each.length or 1)) for each in passages)
    bars = [
        Bar(label, counts[at], f"{counts[at]:,}", transcripts_link(result, rates=rates))
        for at, (rates, label) in enumerate(zip(_bin_filters(), _BINS.values(), strict=True))
        if at <= max(counts)
    ]
    caption = f"How many of the {len(passages):,} passages have each share of wrong {unit}s."
    return Bars("Passages by error rate", caption, bars, has_outliers=False)


def _bin_filters() -> list[str]:
    """Each bin's filter, as "LOW-HIGH" in percent. LOW is excluded, and either may be empty."""
    limits = ["", *(f"{100 * limit:g}" for limit in list(_BINS)[:-1]), ""]
    return [f"{low}-{high}" for low, high in pairwise(limits)]


def _rate(passages: Sequence[PassageCounts]) -> float:
    return sum(each.errors for each in passages) / (sum(each.length for each in passages) or 1)


def _bar(label: str, passages: Sequence[PassageCounts], link: str) -> Bar:
    return Bar(label, _rate(passages), f"{_rate(passages):.1%}", link)


class Recording(NamedTuple):
    """`rates` has the main metric for each system, or None."""

    name: str
    length: int
    rates: list[float | None]


def recordings_of(all_stats: Sequence[ResultStats]) -> list[Recording]:
    """The worst first, by the mean over the systems. A single recording needs no list."""
    names = dict.fromkeys(name for stats in all_stats for name in stats.recordings)
    if len(names) < 2:
        return []
    found = []
    for name in names:
        scores = [stats.recording_score(name) for stats in all_stats]
        length = max((score.length for score in scores if score and score.has_counts), default=0)
        rates = [defined(score.rate) if score else None for score in scores]
        found.append(Recording(name, length, rates))
    higher_is_better = all_stats[0].result.primary.higher_is_better

    def mean_goodness(recording: Recording) -> float:
        rates = [rate for rate in recording.rates if rate is not None]
        return goodness(fmean(rates) if rates else None, higher_is_better)

    return sorted(found, key=mean_goodness)
