"""What is shown of one system in one locale: its steps, and where its errors lie."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from polywer.components.registry import registry
from polywer.explanation.ladder import Rung, ladder
from polywer.listing.finding import defined
from polywer.output.html.answer import unit_name
from polywer.output.html.charts import Bar, Bars
from polywer.output.html.transcripts import Reading, Stretch
from polywer.scoring.results import Result

# In characters of text. A ladder scores the text again for every step.
MOST_FOR_EVERY_LADDER = 400_000
_MOST_BARS = 12
_BINS = {
    0.0: "no errors",
    0.05: "up to 5%",
    0.1: "5 to 10%",
    0.2: "10 to 20%",
    0.3: "20 to 30%",
    0.5: "30 to 50%",
    1.0: "50 to 100%",
    float("inf"): "over 100%",
}


class Step(NamedTuple):
    """The rate before and after a step, where worked out, and the differences that it forgave."""

    name: str
    summary: str
    before: float | None
    after: float | None
    forgiven: int


def ladders(groups: Sequence[Sequence[Result]]) -> list[list[list[Rung]]]:
    """For each result of each group. In a large run, all but each group's first are empty."""
    texts = (batch.texts for group in groups for each in group for batch in each.kept_batches)
    size = sum(len(text) for each in texts for text in (*each.references, *each.hypotheses))
    every = size <= MOST_FOR_EVERY_LADDER
    return [
        [ladder(result) if every or not at else [] for at, result in enumerate(group)]
        for group in groups
    ]


def steps_of(reading: Reading, rungs: Sequence[Rung]) -> list[Step]:
    """The steps that did anything. With a ladder, in their order, else the busiest first."""
    forgiven = Counter(reading.forgiven)
    if not rungs:
        return [Step(name, summary_of(name), None, None, n) for name, n in forgiven.most_common()]
    steps = []
    for before, after in pairwise(rungs):
        name = str(after.step)
        rates = defined(before.rate), defined(after.rate)
        if rates[0] != rates[1] or forgiven[name]:
            # A step that runs twice has its count at the first time.
            steps.append(Step(name, summary_of(name), *rates, forgiven.pop(name, 0)))
    return steps


def summary_of(step: str) -> str:
    return str(registry().get("normalizer", step).component.summary)


def distribution(reading: Reading) -> Bars | None:
    """Along a single document, by name for a few pairs, else as a histogram."""
    unit = unit_name(reading.result, reading.result.main)
    stretches = reading.stretches
    pairs = [list(own) for _, own in groupby(stretches, attrgetter("position"))]
    caption = f"Errors as a share of the reference's {unit}s."
    if len(pairs) > 2 * _MOST_BARS:
        limits = list(_BINS)
        counts = Counter(bisect_left(limits, _rate(own)) for own in pairs)
        bars = [
            Bar(label, counts[at], f"{counts[at]:,}")
            for at, label in enumerate(_BINS.values())
            if at <= max(counts)
        ]
        caption = f"How many of the {len(pairs):,} transcripts have each share of wrong {unit}s."
        return Bars("Spread of errors", caption, bars)
    if len(pairs) > 1:
        bars = [_bar(own[0].name, own, own[0].name) for own in sorted(pairs, key=_rate)[::-1]]
        return Bars("Errors by transcript", caption, bars)
    if len(stretches) > 1:
        size = -(-len(stretches) // _MOST_BARS)
        parts = [stretches[at : at + size] for at in range(0, len(stretches), size)]
        placed = len({own[0].place for own in parts}) == len(parts)
        bars = [
            _bar(f"from {own[0].place}" if placed else f"part {at}", own, None)
            for at, own in enumerate(parts, 1)
        ]
        return Bars("Errors along the transcript", caption, bars)
    return None


def _rate(stretches: Sequence[Stretch]) -> float:
    return sum(each.errors for each in stretches) / (sum(each.length for each in stretches) or 1)


def _bar(label: str, stretches: Sequence[Stretch], search: str | None) -> Bar:
    return Bar(label, _rate(stretches), f"{_rate(stretches):.1%}", search)
