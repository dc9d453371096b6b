"""The rates to show: a comparison's, or a report's with intervals where it allows them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from polywer.comparison.assemble import compare_report
from polywer.comparison.model import Cell, Column, Comparison, Method
from polywer.errors import InputError, PolywerError
from polywer.listing.errors import defined
from polywer.scoring.results import Report, Result
from polywer.support.messages import counted


class NamedColumn(NamedTuple):
    """A test set or a mean, in a table of systems against those. `key` is a test set's label."""

    name: str
    column: Column
    key: str | None = None


@dataclass(frozen=True)
class Standings(Comparison):
    """Where the results cannot be ranked, it has only their rates, and a note says why."""

    is_ranked: bool = True

    @property
    def extent(self) -> str:
        """Such as "12 languages", or "5 test sets" where a language has several."""
        noun = "language" if len(self.locales) == len(self.test_sets) else "test set"
        return counted(len(self.test_sets), noun)

    def columns_of(self, test_set: str) -> list[Column]:
        """A test set's columns, the main one first."""
        own = (column for column in self.columns if column.test_set == test_set)
        return sorted(own, key=lambda column: not column.main)

    def results_of(self, test_set: str) -> list[Result]:
        """A test set's results, the best first."""
        order = {name: at for at, name in enumerate(self.columns_of(test_set)[0].cells)}
        own = (result for result in self.report if result.test_set == test_set)
        return sorted(own, key=lambda result: order.get(str(result.system), len(order)))

    def by_test_set(self, names: Mapping[str, str]) -> list[NamedColumn]:
        """Each test set by its name on the page. A language's mean follows its data sets."""
        mains = (column for column in self.columns if column.main)
        named = [NamedColumn(names[column.test_set], column, column.test_set) for column in mains]
        for mean in (column for column in self.locale_averages if column.main):
            last = max(at for at, each in enumerate(named) if each.key in mean.averaged)
            language = named[last].name.removesuffix(f" ({named[last].column.dataset})")
            named.insert(last + 1, NamedColumn(f"{language}, mean", mean))
        return named

    def by_dataset(self) -> list[NamedColumn]:
        return [NamedColumn(str(mean.dataset), mean) for mean in self.dataset_averages if mean.main]


def standings_of(subject: Report | Comparison) -> Standings:
    if isinstance(subject, Comparison):
        return Standings(**vars(subject))
    if not any(result.kept_batches and result.primary.utterances for result in subject):
        raise InputError("there is nothing to report: no pair was scored.")
    report = replace(subject, results=_named(subject.results))
    try:
        return standings_of(compare_report(report, Method()))
    except PolywerError as error:
        notes = [*report.notes, f"no ranks or intervals, because of this: {error}"]
    columns: dict[tuple[str, str], Column] = {}
    for result in report:
        for name, score in result.scores.items():
            cells = columns.setdefault((result.test_set, name), Column.of(result, name)).cells
            cells[str(result.system)] = Cell(str(result.system), defined(score.rate), score)
    systems = list(dict.fromkeys(str(result.system) for result in report))
    return Standings(systems, [*columns.values()], [], [], Method(), report, notes, is_ranked=False)


def _named(results: Sequence[Result]) -> list[Result]:
    """The results, each with a system name that is unique in its test set."""
    named: dict[tuple[str, str], Result] = {}
    for number, result in enumerate(results, 1):
        name = result.system or "system"
        if (name, result.test_set) in named:
            name = f"{name} {number}"
        named[name, result.test_set] = replace(result, system=name)
    return list(named.values())
