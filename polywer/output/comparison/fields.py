"""The figures of a comparison's cells, as the fields of a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

from polywer.comparison.model import Cell, Column
from polywer.output.page import Entry, Field, entries
from polywer.values.figures import ABSENT, FRACTION, scale

BASELINE, UNTESTED = "*", "?"
MARKS = {"not different": "~", "better": "+", "worse": "-"}

Row = tuple[Column, Cell | None]


def rows_of(column: Column, systems: Iterable[str]) -> list[Row]:
    return [(column, column.cells.get(system)) for system in systems]


def labels(heading: str, texts: Iterable[str]) -> Field:
    return Field(heading, entries(texts), numeric=False)


def unit_of(column: Column) -> str:
    return "%" if column.rate_unit == FRACTION else column.rate_unit


def metric_heading(column: Column) -> str:
    """The metric's name, with its unit unless that is the percent that the title states."""
    name = "main" if column.metric == "main" else column.metric.upper()
    return name if column.rate_unit == FRACTION else f"{name} ({column.rate_unit})"


def rates(rows: Sequence[Row], heading: str, against: str | None, group: str = "") -> Field:
    return Field(heading, [_rate(column, cell, against) for column, cell in rows], group)


def _rate(column: Column, cell: Cell | None, against: str | None) -> Entry:
    if cell is None or cell.rate is None:
        return Entry(ABSENT)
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
    return Entry(f"{scale(column.rate_unit) * cell.rate:.2f}", mark, best)


def estimates(rows: Sequence[Row], heading: str, against: str | None) -> list[Field]:
    """The rate with its interval, its test, and the part that runaways have in it."""
    tests = [cell and cell.test for _, cell in rows]
    gaps = [f"{_scaled(rows, test.difference):+.2f}" if test else "" for test in tests]
    chances = [_chance(test.p_corrected) if test else "" for test in tests]
    runaways = [cell and cell.runaways for _, cell in rows]
    without = [f"{_scaled(rows, each.rate_without):.2f}" if each else "" for each in runaways]
    return [
        rates(rows, heading, against),
        intervals(rows),
        Field("gap", entries(gaps), spare=4),
        Field("p", entries(chances)),
        Field("runaways", entries(f"{each.count:,}" if each else "" for each in runaways)),
        Field("without", entries(without)),
    ]


def intervals(rows: Sequence[Row], spare: int = 0) -> Field:
    found = [cell and cell.interval for _, cell in rows]
    texts = ["–".join(f"{_scaled(rows, end):.2f}" for end in each or ()) for each in found]
    return Field("95% CI", entries(texts), spare=spare)


def spreads(rows: Sequence[Row]) -> list[Field]:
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
        Field("quartiles", quartiles, spare=1),
        Field("worst", worst),
        Field("worst id", ids, numeric=False, spare=5),
    ]


def _scaled(rows: Sequence[Row], value: float) -> float:
    return scale(rows[0][0].rate_unit) * value


def _chance(p: float) -> str:
    """Rounded up, so that the figure and the verdict agree."""
    return f"{ceil(round(1000 * p, 9)) / 1000:.3f}"
