"""What the charts draw. templates/charts.html draws it, as a table with an SVG in each row."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from statistics import median_low
from typing import NamedTuple

from polywer.comparison.model import Cell, Column

_MOST_TICKS = 4
# A value is left off the scale if it is this many times the next lower one.
_OUTLIER = 2.5


@dataclass(frozen=True)
class Axis:
    """Holds zero, and ends on round numbers."""

    ticks: Sequence[float]

    @staticmethod
    def over(values: Iterable[float | None]) -> Axis:
        known = [0.0, *(value for value in values if value is not None)]
        low, high = min(known), max(known)
        high = high if high > low else 0.01
        rough = (high - low) / _MOST_TICKS
        power = 10.0 ** floor(log10(rough))
        step = next(each * power for each in (1, 2, 2.5, 5, 10) if each * power >= rough * 0.999)
        ends = floor(round(low / step, 6)), ceil(round(high / step, 6))
        return Axis([count * step for count in range(ends[0], ends[1] + 1)])

    def exceeds(self, value: float | None) -> bool:
        return value is not None and value > self.ticks[-1] * (1 + 1e-9)

    def at(self, value: float) -> str:
        """As a share of the chart's width, so that the chart follows the window."""
        return f"{self._share(value):.2%}"

    def between(self, one: float, other: float) -> str:
        return f"{abs(self._share(other) - self._share(one)):.2%}"

    def _share(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return min(max((value - low) / (high - low), 0), 1)


class Bar(NamedTuple):
    """`shown` is the value in words. `link` leads to the transcripts behind the bar."""

    label: str
    value: float
    shown: str
    link: str


class Bars(NamedTuple):
    title: str
    caption: str
    bars: Sequence[Bar]
    has_outliers: bool = True

    @property
    def axis(self) -> Axis:
        values = [bar.value for bar in self.bars]
        return Axis.over(_without_outliers(values) if self.has_outliers else values)


def _without_outliers(values: Iterable[float]) -> list[float]:
    """The sorted values up to the first large jump in the upper half.

    Values beyond it would flatten the rest of a chart.
    """
    ordered = sorted(values)
    for at in range(max((len(ordered) + 1) // 2, 2), len(ordered)):
        if ordered[at] > _OUTLIER * ordered[at - 1] > 0:
            return ordered[:at]
    return ordered


def cells_of(columns: Iterable[Column]) -> list[Cell]:
    return [cell for column in columns for cell in column.cells.values()]


def rate_axis(cells: Iterable[Cell]) -> Axis:
    """What lies far beyond the rest is drawn at the edge, with an arrow."""
    cells = list(cells)
    rates = _without_outliers(cell.rate for cell in cells if cell.rate is not None)
    top = max(rates, default=0.0)
    ends = [end for cell in cells if cell.rate in rates for end in cell.interval or ()]
    return Axis.over([*rates, *(min(end, _OUTLIER * top) if top > 0 else end for end in ends)])


def spread_axis(column: Column) -> Axis:
    """Leaves out a far worst file, which would flatten the boxes. Its mark stands at the edge."""
    spreads = [cell.spread for cell in column.cells.values() if cell.spread]
    top = max(_without_outliers(spread.upper_quartile for spread in spreads))
    worsts = [spread.worst for spread in spreads]
    reach = min(max(worsts), 4 * top) if top > 0 else median_low(worsts)
    lowest = min(min(spread.worst, spread.lower_quartile) for spread in spreads)
    return Axis.over([top, reach, lowest])


def verdict(column: Column, cell: Cell, against: str | None) -> str:
    if len(column.cells) == 1:
        return ""
    if cell.system == column.baseline:
        return "baseline" if against else "best"
    if cell.test:
        return "not shown to differ" if cell.test.verdict == "not different" else cell.test.verdict
    return "best" if cell.rank == 1 else ""
