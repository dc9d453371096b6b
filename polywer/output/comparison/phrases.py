"""Sentences that say how a comparison was made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from polywer.comparison.model import (
    CONFIDENCE,
    FEWEST_RUNAWAY_ERRORS,
    SIGNIFICANCE,
    Column,
    Comparison,
)
from polywer.output.comparison.data import joint_signature
from polywer.support.messages import counted, shortened
from polywer.values.datasets import parts_of

_MOST_SIGNATURES = 8
_MOST_SIZES = 4


def describe(comparison: Comparison) -> Iterator[str]:
    yield from map(describe_average, comparison.averages)
    if any(cell.runaways for cell in comparison.cells()):
        yield (
            "Runaways: utterances with more errors than their reference has words or characters, "
            f'and at least {FEWEST_RUNAWAY_ERRORS}. They count; "without" is the rate of the rest.'
        )
    if any(cell.interval for cell in comparison.cells()):
        yield _intervals(comparison)
    if any(cell.test for cell in comparison.cells()):
        yield _tests(comparison)


def extent(comparison: Comparison) -> str:
    """Such as "12 locales", or "12 locales and 3 data sets"."""
    sizes = {"locale": len(comparison.locales), "data set": len(comparison.datasets)}
    return " and ".join(counted(size, noun) for noun, size in sizes.items() if size > 1)


def signatures(comparison: Comparison) -> list[str]:
    """Each score's signature or, where those are many, one that stands for them all."""
    recipes = list(comparison.report.recipes.values())
    recipes.sort(key=lambda recipe: (recipe["locale"], recipe["metric"]["name"]))
    every = [recipe.signature for recipe in recipes]
    return every if len(every) <= _MOST_SIGNATURES else [joint_signature(comparison)]


def describe_average(column: Column) -> str:
    """What one of `Comparison.averages` is the mean of."""
    places = {name: parts_of(name) for name in column.averaged}
    datasets = shortened(sorted({dataset for dataset, _ in places.values()} - {""}))
    locales = {locale for _, locale in places.values()}
    metrics = _grouped((metric, places[name][1]) for name, metric in column.averaged.items())
    if column.metric == "main":
        name, rate = "Mean", "main rate"
        where = "; ".join(f"{metric.upper()} in {own}" for metric, own in metrics.items())
    else:
        name, rate = f"Mean {column.metric.upper()}", column.metric.upper()
        where = metrics[column.metric]
    if not column.main:
        return f"{name}: the same mean, of each {rate}."
    sentence = f"{name}: the unweighted mean of each locale's {rate} ({where})"
    if len(locales) == 1:
        sentence = f"{name}: the unweighted mean of the {rate} in {datasets}"
    elif len(places) > len(locales):
        sentence += f", each the unweighted mean of its data sets ({datasets})"
    return f"{sentence}. No counts are pooled."


def _intervals(comparison: Comparison) -> str:
    method = comparison.method
    drawn = [(column.units, column.test_set) for column in comparison.columns if column.units]
    sizes = _grouped((counted(units.count, units.kind), name) for units, name in drawn)
    if len(sizes) > _MOST_SIZES:
        counts = sorted(units.count for units, _ in drawn)
        kinds = " or ".join(dict.fromkeys(f"{units.kind}s" for units, _ in drawn))
        sizes = {f"{counts[0]:,} to {counts[-1]:,} {kinds}": ""}
    over = "; ".join(f"{size} in {names}" for size, names in sizes.items())
    if len(sizes) == 1:
        over = next(iter(sizes))
        if len(comparison.test_sets) > 1:
            over += f" in each {'test set' if comparison.datasets else 'locale'}"
    return (
        f"Intervals: {CONFIDENCE:.0%} bootstrap (expanded BCa) over {over}, with "
        f"{method.resamples:,} resamples and seed {method.seed}."
    )


def _tests(comparison: Comparison) -> str:
    method = comparison.method
    if method.against is None:
        baseline, tests = "the best system", "every pair of systems"
    else:
        baseline, tests = method.against, "every test"
    scope = "a column"
    if method.correction == "table":
        scope = "all test sets and metrics together"
        if method.by:
            scope += ", and in each breakdown"
    return (
        f"p: two-sided paired permutation test against {baseline}, corrected (Westfall-Young "
        f"step-down) for {tests} in {scope}. Systems differ where p is at most {SIGNIFICANCE}."
    )


def _grouped(items: Iterable[tuple[str, str]]) -> dict[str, str]:
    groups: dict[str, dict[str, None]] = {}
    for key, value in items:
        groups.setdefault(key, {})[value] = None
    return {key: shortened(list(values), 16) for key, values in groups.items()}
