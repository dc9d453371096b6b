"""The rates to show: a comparison's, or a report's with intervals where it allows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from polywer.comparison.assemble import compare_report
from polywer.comparison.model import Cell, Column, Comparison, Method
from polywer.errors import InputError, PolywerError
from polywer.listing.finding import defined
from polywer.output.comparison import phrases
from polywer.scoring.results import Report, Result
from polywer.support.messages import counted


@dataclass(frozen=True)
class Standings:
    """`comparison` is None where the results cannot be ranked, and a note then says why."""

    report: Report
    systems: Sequence[str]
    columns: Sequence[Column]
    notes: Sequence[str]
    comparison: Comparison | None = None
    remarks: Sequence[str] = field(default=())

    @property
    def extent(self) -> str:
        """Such as "12 languages", or "5 test sets" where a language has several."""
        languages = {column.locale for column in self.columns}
        noun = "language" if len(languages) == len(self.test_sets) else "test set"
        return counted(len(self.test_sets), noun)

    @property
    def test_sets(self) -> list[str]:
        return list(dict.fromkeys(column.test_set for column in self.columns))

    @property
    def leading(self) -> Column | None:
        """The column that answers the question: the only test set's main one, or their mean."""
        if len(self.test_sets) == 1:
            return self.columns_of(self.test_sets[0])[0]
        average = self.comparison and self.comparison.average
        return average if average and average.cells else None

    def columns_of(self, test_set: str) -> list[Column]:
        """A test set's columns, the main one first."""
        own = (column for column in self.columns if column.test_set == test_set)
        return sorted(own, key=lambda column: not column.main)

    def results_of(self, test_set: str) -> list[Result]:
        """A test set's results, the best first."""
        order = {name: at for at, name in enumerate(self.columns_of(test_set)[0].cells)}
        own = (result for result in self.report if result.test_set == test_set)
        return sorted(own, key=lambda result: order.get(str(result.system), len(order)))


def standings_of(subject: Report | Comparison) -> Standings:
    if isinstance(subject, Comparison):
        remarks = list(phrases.describe(subject))
        report, notes = subject.report, subject.notes
        return Standings(report, subject.systems, subject.columns, notes, subject, remarks)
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
            higher = result.scorer.measures[name].metric.higher_is_better
            empty = Column(result.locale, name, {}, name == result.main, higher, score.rate_unit)
            empty.dataset = result.dataset
            cells = columns.setdefault((result.test_set, name), empty).cells
            cells[str(result.system)] = Cell(str(result.system), defined(score.rate), score)
    systems = list(dict.fromkeys(str(result.system) for result in report))
    return Standings(report, systems, list(columns.values()), notes)


def _named(results: Sequence[Result]) -> list[Result]:
    """The results, each with a system name that is unique in its test set."""
    named: dict[tuple[str, str], Result] = {}
    for number, result in enumerate(results, 1):
        name = result.system or "system"
        if (name, result.test_set) in named:
            name = f"{name} {number}"
        named[name, result.test_set] = replace(result, system=name)
    return list(named.values())
