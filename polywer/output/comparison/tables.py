"""Arranges a comparison in tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby

from polywer.comparison.model import Column, Comparison
from polywer.errors import SettingsError, unknown
from polywer.output.comparison import columns as figures
from polywer.output.comparison import phrases
from polywer.output.comparison.columns import SystemRow, rows_of, unit_of
from polywer.output.comparison.grid import Grids
from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.notes import folded_notes
from polywer.output.tables import Printout, Table, TableColumn, labels
from polywer.support.messages import counted
from polywer.values.figures import ABSENT

DETAILS = ("summary", "none", "main", "all")

# By default, each test set gets a table of its own only if together they have this few rows.
_MOST_DETAIL_ROWS = 24
_ROWS_AROUND_A_TABLE = 3


def printout(comparison: Comparison, detail: str | None, room: int | None = None) -> Printout:
    """The tables for a width of `room` columns.

    detail: "summary" gives the averages and a grid of the main metrics, and "none" the whole grid.
        "main" and "all" add a table of intervals and spread for those metrics of each test set.
    """
    detail = detail or _default_detail(comparison)
    if detail not in DETAILS:
        raise SettingsError(unknown("detail", detail, DETAILS))
    against = comparison.method.against
    tables: list[Table] = []
    remarks = list(phrases.describe(comparison))
    if len(comparison.test_sets) > 1 or detail in ("summary", "none"):
        grids = Grids(comparison, room, summary=detail == "summary")
        if comparison.averages:
            tables.append(_averages(comparison, grids.letters))
        tables += grids.tables
        if detail == "summary":
            more = "--detail none shows each data set and metric; " if grids.is_abridged else ""
            remarks.append(f"More: {more}--detail main and --format csv give every interval.")
    shown = [c for c in comparison.columns if detail == "all" or (c.main and detail == "main")]
    shown.sort(key=lambda column: (column.locale, column.test_set, not column.main))
    tables += [_details(column, against) for column in shown]
    groups = [column for column in comparison.groups if column.main or detail == "all"]
    groups.sort(key=_breakdown_key)
    tables += [_breakdown(comparison, list(own)) for _, own in groupby(groups, _breakdown_key)]
    if detail != "none":
        tables += figure_tables(comparison.report)
    if detail == "all":
        remarks[:0] = figure_lines(comparison.report)
    signatures, notes = phrases.signatures(comparison), folded_notes(comparison.notes)
    return Printout(tables, remarks, signatures, notes, _legend(comparison, tables))


def _default_detail(comparison: Comparison) -> str:
    test_sets = len(comparison.test_sets)
    if test_sets == 1:
        return "all"
    rows = test_sets * (len(comparison.systems) + _ROWS_AROUND_A_TABLE)
    return "main" if rows <= _MOST_DETAIL_ROWS else "summary"


def _averages(comparison: Comparison, letters: Mapping[str, str]) -> Table:
    first, *others = comparison.averages
    against = comparison.method.against
    systems = list(dict.fromkeys([*first.cells, *comparison.systems]))
    ranks = [str(first[name].rank) if name in first.cells else ABSENT for name in systems]
    keys = [TableColumn("rank", ranks), labels("system", systems)]
    if letters:
        keys.insert(1, labels("key", (letters[name] for name in systems)))
    values = figures.estimates(rows_of(first, systems), _mean_heading(first), against)
    for column in others:
        rows = rows_of(column, systems)
        values += [figures.rates(rows, _mean_heading(column), against), figures.intervals(rows, 5)]
    return Table(f"Average of {phrases.extent(comparison)} (%)", keys, values)


def _mean_heading(column: Column) -> str:
    return "mean" if column.metric == "main" else f"mean {figures.metric_heading(column)}"


def _details(column: Column, against: str | None) -> Table:
    rows = rows_of(column, column.cells)
    title = f"{column.test_set}: {column.metric.upper()} ({unit_of(column)})"
    if spread := next((cell.spread for _, cell in rows if cell and cell.spread), None):
        title += f", and its spread over {counted(spread.count, spread.over)}"
    values = figures.estimates(rows, column.metric.upper(), against) + figures.spreads(rows)
    return Table(title, [labels("system", column.cells)], values)


def _breakdown_key(column: Column) -> tuple[str, str, bool, str]:
    return str(column.by), column.test_set, not column.main, column.metric


def _breakdown(comparison: Comparison, columns: Sequence[Column]) -> Table:
    first = columns[0]
    rows: list[SystemRow] = [(column, cell) for column in columns for cell in column.cells.values()]
    names = [str(c.group) if not at else "" for c in columns for at in range(len(c.cells))]
    keys = [labels(str(first.by), names)]
    if len(comparison.systems) > 1:
        keys.append(labels("system", (name for column in columns for name in column.cells)))
    lengths = [str(getattr(cell and cell.score, "length", ABSENT)) for _, cell in rows]
    units = [counted(c.units.count, c.units.kind) if c.units else "" for c, _ in rows]
    values = [
        TableColumn("N", lengths, dispensable=1),
        *figures.estimates(rows, first.metric.upper(), comparison.method.against),
        *figures.spreads(rows),
        TableColumn("resampled", units, numeric=False, dispensable=2),
    ]
    title = f"{first.test_set}: {first.metric.upper()} ({unit_of(first)}) by {first.by}"
    return Table(title, keys, values)


def _legend(comparison: Comparison, tables: Sequence[Table]) -> str:
    against = comparison.method.against
    baseline = against or "the best"
    meanings = {
        figures.BASELINE: baseline,
        "~": f"not shown to differ from {baseline}",
        "+": "better",
        "-": "worse",
        figures.UNTESTED: "not tested",
    }
    used = {cell.mark for table in tables for each in table.columns for cell in each.cells}
    legend = [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used]
    if against is None and any(cell.test for cell in comparison.cells()):
        legend.append("no mark: worse")
    return f"Marks: {'; '.join(legend)}." if legend else ""
