"""Unweighted means of test sets: for each locale, for each data set, and of them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.comparison.columns import ResampledColumn
from polywer.comparison.intervals import Estimate
from polywer.comparison.model import Cell, Column
from polywer.comparison.runaways import mean_runaways
from polywer.comparison.significance import SignFlips
from polywer.support.groups import grouped_by


class Averages(NamedTuple):
    """Each list has the mean of the main metrics, and of each other metric that all parts have."""

    overall: list[ResampledColumn]
    by_locale: list[ResampledColumn]
    by_dataset: list[ResampledColumn]


def averages(columns: Sequence[ResampledColumn]) -> Averages:
    """The overall mean is of the locales' means, so a language with more data sets gains no weight.

    No mean is taken of a single column, and none repeats the overall one.
    """
    locales = grouped_by(columns, lambda each: each.column.locale)
    datasets = grouped_by(columns, lambda each: each.column.dataset)
    if len(locales) == 1:
        return Averages(list(_means(columns)), [], [])
    by_locale, parts = [], []
    for locale, own in locales.items():
        if sum(each.column.main for each in own) > 1:
            own = list(_means(own, locale=locale))
            by_locale += own
        parts += own
    by_dataset = [
        mean
        for dataset, own in datasets.items()
        if dataset is not None and len(datasets) > 1
        for mean in _means(own, dataset=dataset)
    ]
    is_whole = sum(part.column.main for part in parts) == len(locales)
    return Averages(list(_means(parts)) if is_whole else [], by_locale, by_dataset)


def _means(
    columns: Sequence[ResampledColumn], locale: str | None = None, dataset: str | None = None
) -> Iterator[ResampledColumn]:
    mains = [each for each in columns if each.column.main]
    if len(mains) < 2:
        return
    choices = [mains]
    for own in grouped_by(columns, lambda each: each.column.metric).values():
        if len(own) == len(mains) and not all(each.column.main for each in own):
            choices.append(own)
    for parts in choices:
        everywhere = set.intersection(*(set(part.ranked) for part in parts))
        systems = [name for name in parts[0].ranked if name in everywhere]
        if systems and len({(p.column.higher_is_better, p.column.rate_unit) for p in parts}) == 1:
            column = _column([part.column for part in parts], systems, main=parts is mains)
            column.locale, column.dataset = locale, dataset
            yield _resampled(column, parts, systems)


def _column(parts: Sequence[Column], systems: Sequence[str], *, main: bool) -> Column:
    averaged: dict[str, str] = {}
    for part in parts:
        averaged |= part.averaged or {part.test_set: part.metric}
    cells = {}
    for name in systems:
        own = [part[name] for part in parts]
        rate = sum(cell.rate or 0 for cell in own) / len(own)
        cells[name] = Cell(name, rate, runaways=mean_runaways(own))
    first = parts[0]
    metric = first.metric if len(set(averaged.values())) == 1 else "main"
    return Column(
        None, metric, cells, main, first.higher_is_better, first.rate_unit, averaged=averaged
    )


def _resampled(
    column: Column, parts: Sequence[ResampledColumn], systems: Sequence[str]
) -> ResampledColumn:
    if not all(part.estimates for part in parts):
        return ResampledColumn(column, systems)
    estimates = {name: Estimate.mean([part.estimates[name] for part in parts]) for name in systems}
    flips = [part.flips.of([*map(part.systems.index, systems)]) for part in parts if part.flips]
    return ResampledColumn(
        column, systems, estimates, SignFlips.mean(flips) if len(systems) > 1 else None
    )
