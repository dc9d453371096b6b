"""Arranges a comparison in tables."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from polywer.comparison.model import Cell, Column, Comparison
from polywer.errors import SettingsError, unknown
from polywer.output import comparison_phrases as wording
from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.page import Entry, Field, Page, Table, entries
from polywer.support.messages import counted
from polywer.values.figures import ABSENT, FRACTION, scale

DETAILS = ("none", "main", "all")

_BASELINE, _UNTESTED = "*", "?"
_MARKS = {"not different": "~", "better": "+", "worse": "-"}

_Row = tuple[Column, Cell | None]


def page(comparison: Comparison, detail: str | None) -> Page:
    """`detail` says which metrics of each locale get a table with intervals and spread."""
    several = len(comparison.locales) > 1
    detail = detail or ("main" if several else "all")
    if detail not in DETAILS:
        raise SettingsError(unknown("detail", detail, DETAILS))
    layout = _Layout(comparison)
    tables = [layout.averages()] if comparison.averages else []
    tables += [layout.overview()] if several or detail == "none" else []
    shown = [c for c in comparison.columns if detail == "all" or (c.main and detail == "main")]
    tables += map(layout.details, sorted(shown, key=lambda c: (c.locale, not c.main)))
    groups = [column for column in comparison.groups if column.main or detail == "all"]
    groups.sort(key=_breakdown)
    tables += [layout.breakdown(list(own)) for _, own in groupby(groups, _breakdown)]
    scores = (cell.score for cell in comparison.cells())
    signatures = dict.fromkeys(score.signature for score in scores if score)
    remarks = list(wording.describe(comparison))
    if detail != "none":
        tables += figure_tables(comparison.report)
    if detail == "all":
        remarks[:0] = figure_lines(comparison.report)
    return Page(tables, remarks, list(signatures), comparison.notes, layout.legend(tables))


def _breakdown(column: Column) -> tuple[str, str, bool, str]:
    return str(column.by), str(column.locale), not column.main, column.metric


class _Layout:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.against = comparison.method.against

    def averages(self) -> Table:
        first, *others = self.comparison.averages
        systems = list(dict.fromkeys([*first.cells, *self.comparison.systems]))
        ranks = [str(first[name].rank) if name in first.cells else ABSENT for name in systems]
        keys = [Field("rank", entries(ranks)), _systems(systems)]
        fields = self._estimates(_rows(first, systems), _mean_heading(first))
        for column in others:
            rows = _rows(column, systems)
            fields += [self._rates(rows, _mean_heading(column)), _intervals(rows, spare=3)]
        return Table(f"Average of {len(first.averaged)} locales (%)", keys, fields)

    def overview(self) -> Table:
        systems = self.comparison.systems
        columns = sorted(self.comparison.columns, key=lambda c: (c.locale, not c.main))
        fields = [self._rates(_rows(c, systems), _heading(c), str(c.locale)) for c in columns]
        return Table("Systems by locale (%), the main metric first", [_systems(systems)], fields)

    def details(self, column: Column) -> Table:
        systems = list(column.cells)
        rows = _rows(column, systems)
        title = f"{column.locale}: {column.metric.upper()} ({_unit(column)})"
        if spread := next((cell.spread for _, cell in rows if cell and cell.spread), None):
            title += f", and its spread over {counted(spread.count, spread.over)}"
        fields = self._estimates(rows, column.metric.upper()) + _spreads(rows)
        return Table(title, [_systems(systems)], fields)

    def breakdown(self, columns: Sequence[Column]) -> Table:
        first = columns[0]
        rows: list[_Row] = [(column, cell) for column in columns for cell in column.cells.values()]
        values = [str(c.group) if not at else "" for c in columns for at in range(len(c.cells))]
        keys = [Field(str(first.by), entries(values), numeric=False)]
        if len(self.comparison.systems) > 1:
            keys.append(_systems([name for column in columns for name in column.cells]))
        lengths = [str(getattr(cell and cell.score, "length", ABSENT)) for _, cell in rows]
        fields = [Field("N", entries(lengths), spare=1)]
        fields += self._estimates(rows, first.metric.upper()) + _spreads(rows)
        units = [counted(c.units.count, c.units.kind) if c.units else "" for c, _ in rows]
        fields.append(Field("resampled", entries(units), numeric=False, spare=2))
        return Table(
            f"{first.locale}: {first.metric.upper()} ({_unit(first)}) by {first.by}", keys, fields
        )

    def legend(self, tables: Sequence[Table]) -> str:
        baseline = self.against or "the best"
        meanings = {
            _BASELINE: baseline,
            "~": f"not shown to differ from {baseline}",
            "+": "better",
            "-": "worse",
            _UNTESTED: "not tested",
        }
        used = {entry.mark for table in tables for each in table.fields for entry in each.entries}
        legend = [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used]
        if self.against is None and any(c.test for c in self.comparison.cells()):
            legend.append("no mark: worse")
        return f"Marks: {'; '.join(legend)}." if legend else ""

    def _estimates(self, rows: Sequence[_Row], heading: str) -> list[Field]:
        tests = [cell and cell.test for _, cell in rows]
        gaps = [f"{_scaled(rows, test.difference):+.2f}" if test else "" for test in tests]
        chances = [_chance(test.p_corrected) if test else "" for test in tests]
        return [
            self._rates(rows, heading),
            _intervals(rows),
            Field("gap", entries(gaps), spare=4),
            Field("p", entries(chances)),
        ]

    def _rates(self, rows: Sequence[_Row], heading: str, group: str = "") -> Field:
        return Field(heading, [self._rate(*row) for row in rows], group)

    def _rate(self, column: Column, cell: Cell | None) -> Entry:
        if cell is None or cell.rate is None:
            return Entry(ABSENT)
        best = cell.rank == 1 and len(column.cells) > 1
        if cell.system == column.baseline or (best and self.against is None):
            mark = _BASELINE
        elif cell.test is None:
            mark = _UNTESTED * (len(column.cells) > 1)
        else:
            unmarked = self.against is None and cell.test.verdict == "worse"
            mark = "" if unmarked else _MARKS[cell.test.verdict]
        return Entry(f"{scale(column.rate_unit) * cell.rate:.2f}", mark, best)


def _rows(column: Column, systems: Sequence[str]) -> list[_Row]:
    return [(column, column.cells.get(system)) for system in systems]


def _systems(names: Sequence[str]) -> Field:
    return Field("system", entries(names), numeric=False)


def _mean_heading(column: Column) -> str:
    return "mean" if column.metric == "main" else f"mean {_heading(column)}"


def _unit(column: Column) -> str:
    return "%" if column.rate_unit == FRACTION else column.rate_unit


def _heading(column: Column) -> str:
    """For a table whose title says that it is in percent."""
    return column.metric.upper() + f" ({_unit(column)})" * (column.rate_unit != FRACTION)


def _scaled(rows: Sequence[_Row], value: float) -> float:
    return scale(rows[0][0].rate_unit) * value


def _intervals(rows: Sequence[_Row], spare: int = 0) -> Field:
    found = [cell and cell.interval for _, cell in rows]
    texts = ["–".join(f"{_scaled(rows, end):.2f}" for end in each or ()) for each in found]
    return Field("95% CI", entries(texts), spare=spare)


def _spreads(rows: Sequence[_Row]) -> list[Field]:
    texts = [
        (
            f"{_scaled(rows, spread.median):.1f}",
            f"{_scaled(rows, spread.lower_quartile):.1f}–"
            f"{_scaled(rows, spread.upper_quartile):.1f}",
            f"{_scaled(rows, spread.worst):.1f}",
            spread.worst_id,
        )
        if cell and (spread := cell.spread)
        else ("",) * 4
        for _, cell in rows
    ]
    medians, quartiles, worst, ids = map(entries, zip(*texts, strict=True))
    return [
        Field("median", medians),
        Field("quartiles", quartiles),
        Field("worst", worst),
        Field("worst id", ids, numeric=False, spare=5),
    ]


def _chance(p: float) -> str:
    """Rounded up, so that the figure and the verdict agree."""
    return f"{ceil(round(1000 * p, 9)) / 1000:.3f}"
