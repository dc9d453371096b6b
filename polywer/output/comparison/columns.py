"""The figures of a comparison's cells, as the columns of a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

from polywer.comparison.model import Cell, Column
from polywer.output.tables import TableCell, TableColumn
from polywer.values.figures import ABSENT, FRACTION, scale

BASELINE, UNTESTED = "*", "?"
MARKS = {"not different": "~", "better": "+", "worse": "-"}

SystemRow = tuple[Column, Cell | None]


def rows_of(column: Column, systems: Iterable[str]) -> list[SystemRow]:
    return [(column, column.cells.get(system)) for system in systems]


def unit_of(column: Column) -> str:
    return "%" if column.rate_unit == FRACTION else column.rate_unit


def metric_heading(column: Column) -> str:
    """The metric's name, with its unit unless that is the percent that the title states."""
    name = "main" if column.metric == "main" else column.metric.upper()
    return name if column.rate_unit == FRACTION else f"{name} ({column.rate_unit})"


def rates(
    rows: Sequence[SystemRow], heading: str, against: str | None, group: str = ""
) -> TableColumn:
    return TableColumn(heading, [_rate(column, cell, against) for column, cell in rows], group)


def _rate(column: Column, cell: Cell | None, against: str | None) -> TableCell:
    if cell is None or cell.rate is None:
        return TableCell(ABSENT)
    has_rivals = len(column.cells) > 1
    best = cell.rank == 1 and has_rivals
    if cell.system == column.baseline or (best and against is None):
        mark = BASELINE
    elif cell.test is None:
        mark = UNTESTED if has_rivals else ""
    elif against is None and cell.test.verdict == "worse":
        mark = ""
    else:
        mark = MARKS[cell.test.verdict]
    return TableCell(f"{scale(column.rate_unit) * cell.rate:.2f}", mark, best)


def estimates(rows: Sequence[SystemRow], heading: str, against: str | None) -> list[TableColumn]:
    """The rate with its interval, its test, and the part that runaways have in it."""
    tests = [cell and cell.test for _, cell in rows]
    gaps = [f"{_scaled(rows, test.difference):+.2f}" if test else "" for test in tests]
    p_values = [_p_value(test.p_corrected) if test else "" for test in tests]
    runaways = [cell and cell.runaways for _, cell in rows]
    without = [f"{_scaled(rows, each.rate_without):.2f}" if each else "" for each in runaways]
    return [
        rates(rows, heading, against),
        intervals(rows),
        TableColumn("gap", gaps, dispensable=4),
        TableColumn("p", p_values),
        TableColumn("runaways", [f"{each.count:,}" if each else "" for each in runaways]),
        TableColumn("without", without),
    ]


def intervals(rows: Sequence[SystemRow], dispensable: int = 0) -> TableColumn:
    found = [cell and cell.interval for _, cell in rows]
    texts = ["–".join(f"{_scaled(rows, end):.2f}" for end in each or ()) for each in found]
    return TableColumn("95% CI", texts, dispensable=dispensable)


def spreads(rows: Sequence[SystemRow]) -> list[TableColumn]:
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
    medians, quartiles, worst, ids = zip(*texts, strict=True)
    return [
        TableColumn("median", medians),
        TableColumn("quartiles", quartiles, dispensable=1),
        TableColumn("worst", worst),
        TableColumn("worst id", ids, numeric=False, dispensable=5),
    ]


def _scaled(rows: Sequence[SystemRow], value: float) -> float:
    return scale(rows[0][0].rate_unit) * value


def _p_value(p: float) -> str:
    """Rounded up, so that the figure and the verdict agree."""
    return f"{ceil(round(1000 * p, 9)) / 1000:.3f}"
