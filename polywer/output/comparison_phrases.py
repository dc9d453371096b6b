"""Sentences that say how a comparison was made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from polywer.comparison.model import CONFIDENCE, SIGNIFICANCE, Column, Comparison
from polywer.support.messages import counted


def describe(comparison: Comparison) -> Iterator[str]:
    yield from map(describe_average, comparison.averages)
    if any(cell.interval for cell in comparison.cells()):
        yield describe_intervals(comparison)
    if any(cell.test for cell in comparison.cells()):
        yield describe_tests(comparison)


def describe_average(column: Column) -> str:
    if column.metric != "main":
        locales = ", ".join(column.averaged)
        return f"Mean {column.metric.upper()}: the unweighted mean of the rates in {locales}."
    metrics = _grouped((metric.upper(), locale) for locale, metric in column.averaged.items())
    parts = "; ".join(f"{metric} in {locales}" for metric, locales in metrics.items())
    return (
        f"Mean: the unweighted mean of each locale's main rate ({parts}). No counts are pooled "
        "across locales."
    )


def describe_intervals(comparison: Comparison) -> str:
    method = comparison.method
    drawn = _grouped(
        (counted(column.units.count, column.units.kind), str(column.locale))
        for column in comparison.columns
        if column.units
    )
    units = "; ".join(f"{count} in {locales}" for count, locales in drawn.items())
    if len(drawn) == 1:
        units = next(iter(drawn)) + " in each locale" * (len(comparison.locales) > 1)
    return (
        f"Intervals: {CONFIDENCE:.0%} bootstrap (expanded BCa) over {units}, with "
        f"{method.resamples:,} resamples and seed {method.seed}."
    )


def describe_tests(comparison: Comparison) -> str:
    method = comparison.method
    if method.against is None:
        baseline, tests = "the best system", "every pair of systems"
    else:
        baseline, tests = method.against, "every test"
    scope = "a column"
    if method.correction == "table":
        scope = "all locales and metrics together" + ", and in each breakdown" * bool(method.by)
    return (
        f"p: two-sided paired permutation test against {baseline}, corrected (step-down max-t) "
        f"for {tests} in {scope}. Systems differ where p is at most {SIGNIFICANCE}."
    )


def _grouped(items: Iterable[tuple[str, str]]) -> dict[str, str]:
    groups: dict[str, dict[str, None]] = {}
    for key, value in items:
        groups.setdefault(key, {})[value] = None
    return {key: ", ".join(values) for key, values in groups.items()}
