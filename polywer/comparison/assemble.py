"""From a report to a comparison."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import itemgetter

from polywer.comparison.averages import averages
from polywer.comparison.columns import ResampledColumn, Subgroup, add_tests, measure
from polywer.comparison.joining import join
from polywer.comparison.labels import has_column
from polywer.comparison.model import FEWEST_UNITS, Column, Comparison, Method, Units
from polywer.comparison.sample import Parts, Sample
from polywer.comparison.significance import is_nearly_all
from polywer.comparison.units import choose_units, labelled_parts, spread_parts
from polywer.errors import InputError, SettingsError, unknown
from polywer.scoring.results import Report
from polywer.scoring.scores import Score
from polywer.support.groups import grouped_by
from polywer.support.messages import counted, shortened

MOST_GROUPS = 5_000
UNLABELLED = "(none)"
# With fewer units, intervals miss clearly more often than they should.
_ROUGH_BELOW = 20


@dataclass
class MeasuredSets:
    """Some test sets with their intervals: all that a comparison needs of their utterances.

    groups: the breakdown by each of `Method.by`.
    remarks: test sets, each with something that a reader should know of it.
    input_columns: the names of the inputs' columns.
    """

    columns: list[ResampledColumn] = field(default_factory=list)
    groups: dict[str, list[ResampledColumn]] = field(default_factory=dict)
    remarks: list[tuple[str, str]] = field(default_factory=list)
    input_columns: set[str] = field(default_factory=set)


def compare_report(report: Report, method: Method, missing: str = "error") -> Comparison:
    """Compares results that have their systems' names, and their utterances or summaries."""
    if report.summaries:
        return _assemble(replace(report, summaries=()), report.summaries, method)
    report = join(report, missing)
    return _assemble(report, [_measure(report, method)], method)


def without_utterances(report: Report, method: Method) -> Report:
    """The report without its utterances, but with all that `compare_report` needs of them.

    `report` comes from one group of files, and holds every system's results on its test sets.
    """
    report = join(report, report.reading["missing"])
    for result in report:
        for score in result.scores.values():
            # The digest is lazy, and keeps the texts in memory until it is computed.
            if score.references:
                score.references.value()
    results = [replace(result, batches=None) for result in report]
    return replace(report, results=results, summaries=[_measure(report, method)])


def _measure(report: Report, method: Method) -> MeasuredSets:
    measured = MeasuredSets()
    test_sets = grouped_by(report, lambda result: result.test_set)
    for sample in map(Sample.of, test_sets.values()):
        measured.input_columns |= sample.columns
        units, remark = choose_units(sample, method.resample)
        if remark:
            measured.remarks.append((sample.test_set, remark))
        spread = spread_parts(sample)
        measured.columns += [
            measure(sample, name, units, spread, method) for name in sample.rate_functions
        ]
        for by in dict.fromkeys(method.by):
            measured.groups.setdefault(by, []).extend(_groups(sample, by, method, measured.remarks))
    return measured


def _assemble(report: Report, parts: Sequence[MeasuredSets], method: Method) -> Comparison:
    """Averages and tests the measured test sets. No test set may be in two of the parts."""
    systems = sorted({str(result.system) for result in report})
    if method.against is not None and method.against not in systems:
        raise SettingsError(unknown("system", method.against, systems))
    _refuse_unknown_columns({name for part in parts for name in part.input_columns}, method)
    columns = _in_order(each for part in parts for each in part.columns)
    means = averages(columns)
    groups = [
        _in_order(each for part in parts for each in part.groups.get(by, ()))
        for by in dict.fromkeys(method.by)
    ]
    for table in ([*columns, *chain(*means)], *groups):
        for family in [table] if method.correction == "table" else [[each] for each in table]:
            add_tests(family, method.against)

    comparison = Comparison(
        systems,
        _plain(columns),
        _plain(means.overall),
        _plain(chain(*groups)),
        method,
        report,
        list(dict.fromkeys([*report.notes, *(note for result in report for note in result.notes)])),
        _plain(means.by_locale),
        _plain(means.by_dataset),
    )
    leading = comparison.leading
    ranked = list(dict.fromkeys([*(leading.cells if leading else ()), *systems]))
    comparison = replace(comparison, systems=ranked)
    remarks = sorted((each for part in parts for each in part.remarks), key=itemgetter(0))
    remarks += [(c.test_set, text) for c in comparison.columns for text in _caveats(c, method)]
    return replace(
        comparison, notes=[*comparison.notes, *_by_remark(remarks), *_missing_figures(comparison)]
    )


def _in_order(columns: Iterable[ResampledColumn]) -> list[ResampledColumn]:
    return sorted(columns, key=lambda each: (each.column.locale, each.column.dataset or ""))


def _plain(columns: Iterable[ResampledColumn]) -> list[Column]:
    return [each.column for each in columns]


def _refuse_unknown_columns(known: set[str], method: Method) -> None:
    special = {"auto", "utterance", "block"}
    for name in [*method.by, *{method.resample} - special]:
        if not has_column(known, name):
            raise SettingsError(
                unknown("column", name, known if name in method.by else known | special)
            )


def _groups(
    sample: Sample, by: str, method: Method, remarks: list[tuple[str, str]]
) -> Iterator[ResampledColumn]:
    parts, labels = labelled_parts(sample, by)
    rows = grouped_by(range(len(labels)), lambda row: labels[row] or UNLABELLED)
    if len(rows) > MOST_GROUPS:
        raise InputError(
            f"--by {by} makes {len(rows):,} groups, and the limit is {MOST_GROUPS:,}. For a row "
            "for each utterance, use --export."
        )
    for metric in sorted(sample.rate_functions.keys() - parts.sums.keys()):
        remarks.append((sample.test_set, f"{metric} cannot be broken down by {by} in a document."))
    for value in sorted(rows, key=_natural):
        units = spread = own = parts.take(rows[value])
        if parts is sample.parts:
            subset = sample.take(rows[value])
            # Within one group this column has a single value, so it cannot be the resampling unit.
            resample = "auto" if method.resample.casefold() == by.casefold() else method.resample
            units, spread = choose_units(subset, resample)[0], spread_parts(subset)
        for metric in own.sums:
            group = Subgroup(by, value, own, _scores(sample, metric, own))
            yield measure(sample, metric, units, spread, method, group)


def _scores(sample: Sample, metric: str, parts: Parts) -> list[Score]:
    scores = []
    for result, totals in zip(sample.results, parts.sums[metric].sum(axis=0).tolist(), strict=True):
        named = dict(zip(sample.rate_functions[metric].names, totals, strict=True))
        # Counts stay whole numbers.
        whole = result[metric].sums
        sums = {name: type(whole[name])(value) for name, value in named.items() if name in whole}
        score = sample.scorer.measures[metric].score(sums, len(parts))
        # Figures are left out, as they need tallies and those are not split by group.
        scores.append(replace(score, saved=(score.rate_unit, ())))
    return scores


def _natural(text: str) -> list[tuple[int, str]]:
    """Sorts speaker 2 before speaker 10."""
    runs = re.split(r"(\d+)", text)
    return [(len(run) if at % 2 else 0, run) for at, run in enumerate(runs)]


def _caveats(column: Column, method: Method) -> Iterator[str]:
    """Why a column lacks a rate, an interval or a test, or why they are rough."""
    units = column.units
    if all(cell.score and cell.score.undefined for cell in column.cells.values()):
        return
    if units is None:
        yield f"{column.metric} cannot be shared out within a document, so it has no interval."
    elif units.count < FEWEST_UNITS:
        yield (
            f"no intervals or tests from {counted(units.count, units.kind)}: "
            f"they need at least {FEWEST_UNITS}."
        )
    else:
        if units.count < _ROUGH_BELOW:
            yield (
                f"with {counted(units.count, units.kind)}, intervals may be too narrow, and only "
                "a very steady difference can be shown."
            )
        cells = column.cells.values()
        if bare := [cell.system for cell in cells if cell.rank and not cell.interval]:
            yield f"no interval for {', '.join(bare)}: too few {units.kind}s differ to give one."
        if column.main:
            yield from _behind_through_runaways(column, units)
    if undefined := [name for name, cell in column.cells.items() if cell.rate is None]:
        yield f"{column.metric} is undefined for {', '.join(undefined)}."
    if method.against is not None and method.against not in column.cells:
        yield f"no tests, because {method.against} has no results."


def _behind_through_runaways(column: Column, units: Units) -> Iterator[str]:
    for cell in column.cells.values():
        if not (cell.test and cell.runaways and cell.test.difference > 0):
            continue
        better, differing = cell.test.better_in, cell.test.better_in + cell.test.worse_in
        if differing >= _ROUGH_BELOW and is_nearly_all(better, differing):
            yield (
                f"{cell.system} is better than {column.baseline} in {better:,} of "
                f"{counted(units.count, units.kind)}, but its runaways give it the higher rate."
            )


def _by_remark(remarks: Sequence[tuple[str, str]]) -> list[str]:
    """Each remark once, after the test sets that it applies to."""
    places: dict[str, dict[str, None]] = {}
    for test_set, remark in remarks:
        places.setdefault(remark, {})[test_set] = None
    return [f"{shortened(list(own))}: {remark}" for remark, own in places.items()]


def _missing_figures(comparison: Comparison) -> Iterator[str]:
    mains = [column for column in comparison.columns if column.main]
    if len(mains) > 1 and sum(len(column.cells) for column in mains) == len(comparison.systems):
        yield (
            "no system has more than one test set, so there is no average. If the files' names "
            "hold the language or the data set, give a pattern such as '{system}_{lang}.csv'."
        )
    else:
        for system in comparison.systems:
            if lacking := [column.test_set for column in mains if system not in column.cells]:
                yield f"{system} is not ranked on the average: it lacks {shortened(lacking)}."
    if len({column.higher_is_better for column in mains}) > 1:
        yield "the locales' main metrics run in opposite directions, so they were not averaged."
    if few := {(c.by, c.test_set, c.group) for c in comparison.groups if _too_few(c)}:
        yield (
            f"no intervals or tests in {counted(len(few), 'group')} with fewer than "
            f"{FEWEST_UNITS} units to resample."
        )


def _too_few(column: Column) -> bool:
    return column.units is not None and column.units.count < FEWEST_UNITS
