"""The tables of systems against test sets, and against the means of data sets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from polywer.comparison.model import Column
from polywer.output.html.standings import Standings


class Place(NamedTuple):
    """A test set or a mean. `key` is a test set's name in the address."""

    name: str
    column: Column
    key: str | None = None


def by_test_set(standings: Standings, names: Mapping[str, str]) -> list[Place]:
    """Each test set by its name on the page. A language's mean follows its data sets."""
    places = [
        Place(names[column.test_set], column, column.test_set)
        for column in standings.columns
        if column.main
    ]
    means = standings.comparison.locale_averages if standings.comparison else []
    for mean in filter(lambda column: column.main, means):
        last = max(at for at, place in enumerate(places) if place.key in mean.averaged)
        language = places[last].name.removesuffix(f" ({places[last].column.dataset})")
        places.insert(last + 1, Place(f"{language}, mean", mean))
    return places


def by_dataset(standings: Standings) -> list[Place]:
    means = standings.comparison.dataset_averages if standings.comparison else []
    return [Place(str(mean.dataset), mean) for mean in means if mean.main]
