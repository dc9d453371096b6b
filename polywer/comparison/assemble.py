"""From a report to a comparison."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.comparison.columns import Draft, add_tests, averages, measure
from polywer.comparison.joining import join
from polywer.comparison.model import FEWEST_UNITS, Column, Comparison, Method
from polywer.comparison.sums import Parts, Sample
from polywer.comparison.units import choose_units, labelled, spread_parts
from polywer.errors import InputError, SettingsError, unknown
from polywer.scoring.results import Report
from polywer.scoring.scores import Score
from polywer.support.messages import counted

MOST_GROUPS = 5_000
UNLABELLED = "(none)"
# With fewer units, intervals miss clearly more often than they should.
_ROUGH_BELOW = 20


def compare_report(report: Report, method: Method, missing: str = "error") -> Comparison:
    """Compares results that have their systems' names and their utterances."""
    systems = sorted({str(result.system) for result in report})
    if method.against is not None and method.against not in systems:
        raise SettingsError(unknown("system", method.against, systems))
    report = join(report, missing)
    samples = [
        Sample.of([result for result in report if result.locale == locale])
        for locale in sorted({result.locale for result in report})
    ]
    _refuse_unknown_columns(samples, method)
    remarks: list[tuple[str, str]] = []
    drafts = []
    for sample in samples:
        units, remark = choose_units(sample, method.resample)
        remarks += [(sample.locale, remark)] if remark else []
        spread = spread_parts(sample)
        drafts += [measure(sample, metric, units, spread, method) for metric in sample.raters]
    means = list(averages(drafts))
    groups = [
        [draft for sample in samples for draft in _groups(sample, by, method, remarks)]
        for by in dict.fromkeys(method.by)
    ]
    for table in (drafts + means, *groups):
        for family in [table] if method.correction == "table" else [[each] for each in table]:
            add_tests(family, method.against)

    comparison = Comparison(
        systems,
        [draft.column for draft in drafts],
        [draft.column for draft in means],
        [draft.column for table in groups for draft in table],
        method,
        report,
        list(dict.fromkeys([*report.notes, *(note for result in report for note in result.notes)])),
    )
    leading = comparison.average if len(samples) > 1 else comparison.column()
    ranked = list(dict.fromkeys([*(leading.cells if leading else ()), *systems]))
    comparison = replace(comparison, systems=ranked)
    remarks += [(str(c.locale), text) for c in comparison.columns for text in _limits(c, method)]
    return replace(comparison, notes=[*comparison.notes, *_by_remark(remarks), *_gaps(comparison)])


def _refuse_unknown_columns(samples: Sequence[Sample], method: Method) -> None:
    special = {"auto", "utterance", "block"}
    known = {name for sample in samples for name in sample.columns}
    for name in [*method.by, *{method.resample} - special]:
        if not any(sample.has(name) for sample in samples):
            raise SettingsError(
                unknown("column", name, known if name in method.by else known | special)
            )


def _groups(
    sample: Sample, by: str, method: Method, remarks: list[tuple[str, str]]
) -> Iterator[Draft]:
    parts, labels = labelled(sample, by)
    rows: dict[str, list[int]] = {}
    for row, label in enumerate(labels):
        rows.setdefault(label or UNLABELLED, []).append(row)
    if len(rows) > MOST_GROUPS:
        raise InputError(
            f"--by {by} makes {len(rows):,} groups, and the limit is {MOST_GROUPS:,}. For a row "
            "for each utterance, use --export."
        )
    for metric in sample.raters.keys() - parts.sums.keys():
        remarks.append((sample.locale, f"{metric} cannot be broken down by {by} in a document."))
    for value in sorted(rows, key=_natural):
        units = spread = own = parts.take(rows[value])
        if parts is sample.parts:
            subset = sample.take(rows[value])
            # A group is one unit of its own column, so that cannot be what is drawn.
            resample = "auto" if method.resample.casefold() == by.casefold() else method.resample
            units, spread = choose_units(subset, resample)[0], spread_parts(subset)
        for metric in own.sums:
            group = by, value, _scores(sample, metric, own)
            yield measure(sample, metric, units, spread, method, group)


def _scores(sample: Sample, metric: str, parts: Parts) -> list[Score]:
    scores = []
    for result, totals in zip(sample.results, parts.sums[metric].sum(axis=0).tolist(), strict=True):
        named = dict(zip(sample.raters[metric].names, totals, strict=True))
        # Counts stay whole numbers.
        whole = result[metric].sums
        sums = {name: type(whole[name])(value) for name, value in named.items() if name in whole}
        score = sample.scorer.measures[metric].score(sums, len(parts))
        # Figures need the tallies, which were not shared out.
        scores.append(replace(score, saved=(score.rate_unit, ())))
    return scores


def _natural(text: str) -> list[tuple[int, str]]:
    """Sorts speaker 2 before speaker 10."""
    runs = re.split(r"(\d+)", text)
    return [(len(run) if at % 2 else 0, run) for at, run in enumerate(runs)]


def _limits(column: Column, method: Method) -> Iterator[str]:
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
    if undefined := [name for name, cell in column.cells.items() if cell.rate is None]:
        yield f"{column.metric} is undefined for {', '.join(undefined)}."
    if method.against is not None and method.against not in column.cells:
        yield f"no tests, because {method.against} has no results."


def _by_remark(remarks: Sequence[tuple[str, str]]) -> list[str]:
    locales: dict[str, dict[str, None]] = {}
    for locale, remark in remarks:
        locales.setdefault(remark, {})[locale] = None
    return [f"{', '.join(tags)}: {remark}" for remark, tags in locales.items()]


def _gaps(comparison: Comparison) -> Iterator[str]:
    mains = [column for column in comparison.columns if column.main]
    for system in comparison.systems:
        if lacking := [str(column.locale) for column in mains if system not in column.cells]:
            yield f"{system} is not ranked on the average: it lacks {', '.join(lacking)}."
    if len({column.higher_is_better for column in mains}) > 1:
        yield "the locales' main metrics run in opposite directions, so they were not averaged."
    if few := {(c.by, c.locale, c.group) for c in comparison.groups if _too_few(c)}:
        yield (
            f"no intervals or tests in {counted(len(few), 'group')} with fewer than "
            f"{FEWEST_UNITS} units to resample."
        )


def _too_few(column: Column) -> bool:
    return column.units is not None and column.units.count < FEWEST_UNITS
