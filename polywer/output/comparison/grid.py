"""Systems against test sets, turned whichever way fits the width."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from string import ascii_uppercase

from polywer.comparison.model import Column, Comparison
from polywer.output.comparison.columns import metric_heading, rates, rows_of, unit_of
from polywer.output.tables import Table, TableColumn, labels

# Above this, a summary has a row for each locale, and not for each of its data sets.
MOST_SUMMARY_ROWS = 60
# A printout without a width, as in a notebook, still transposes a grid that is wider than this.
_WIDEST = 160


class Grids:
    """The grids of one printout, `room` columns wide.

    letters: each system's letter, if a grid had no room for the names. The printout must list them.
    is_abridged: the data sets of a locale were shown only as their mean.
    """

    def __init__(self, comparison: Comparison, room: int | None, *, summary: bool) -> None:
        self._comparison, self._room = comparison, room or _WIDEST
        self.letters: dict[str, str] = {}
        self.is_abridged = summary and bool(comparison.locale_averages)
        self.is_abridged &= len(comparison.test_sets) > MOST_SUMMARY_ROWS
        self.tables = list(self._tables(summary))

    def _tables(self, summary: bool) -> Iterator[Table]:
        comparison = self._comparison
        if means := [column for column in comparison.dataset_averages if column.main]:
            yield self._grid("by data set, each the mean of its locales", means)
        columns = [*comparison.columns, *comparison.locale_averages]
        what = "locale and data set" if comparison.datasets else "locale"
        if self.is_abridged:
            hidden = {name for mean in comparison.locale_averages for name in mean.averaged}
            columns = [column for column in columns if column.test_set not in hidden]
            what = "locale, each the mean of its data sets"
        columns.sort(key=lambda c: (c.locale, bool(c.averaged), c.dataset or "", not c.main))
        whole = self._across(f"Systems by {what} (%), the main metric first", columns, stacked=True)
        if self._fits(whole):
            yield whole
            return
        yield self._grid(f"by {what}", [column for column in columns if column.main])
        others = [column for column in columns if not column.main]
        mains = {"wer", "cer"} | {column.metric for column in columns if column.main}
        for metric in dict.fromkeys(column.metric for column in others):
            if not summary or metric not in mains:
                own = [column for column in others if column.metric == metric]
                yield self._grid(f"by {what}", own)

    def _grid(self, by: str, columns: Sequence[Column]) -> Table:
        """The first layout that fits, or else the one that folds into the fewest lines."""
        systems, title = self._comparison.systems, _title(by, columns)
        layouts = [self._across(title, columns), self._down(title, columns, systems)]
        lettered = self._down(title, columns, _letters(len(systems)))
        # The key to the letters is in the table of averages, so there must be one.
        if self._comparison.averages:
            layouts.append(lettered)
        chosen = next(filter(self._fits, layouts), None) or min(layouts, key=self._lines)
        if chosen is lettered:
            self.letters = dict(zip(systems, _letters(len(systems)), strict=True))
        return chosen

    def _across(self, title: str, columns: Sequence[Column], *, stacked: bool = False) -> Table:
        """A row for each system. `stacked` puts each test set's name above its metrics."""
        systems, against = self._comparison.systems, self._comparison.method.against
        figures = []
        for column in columns:
            rows, name = rows_of(column, systems), self._name(column)
            heading, group = (metric_heading(column), name) if stacked else (name, "")
            figures.append(rates(rows, heading, against, group))
        return Table(title, [labels("system", systems)], figures)

    def _name(self, column: Column) -> str:
        return f"mean/{column.locale}" if column.averaged and column.locale else column.test_set

    def _down(self, title: str, columns: Sequence[Column], headings: Sequence[str]) -> Table:
        """A column for each system."""
        comparison = self._comparison
        keys: list[TableColumn] = []
        if any(column.locale for column in columns):
            keys.append(labels("locale", (column.locale or "" for column in columns)))
        if any(column.dataset for column in columns):
            names = (column.dataset or ("mean" if column.averaged else "") for column in columns)
            keys.append(labels("data set", names))
        figures = [
            rates([(c, c.cells.get(system)) for c in columns], heading, comparison.method.against)
            for system, heading in zip(comparison.systems, headings, strict=True)
        ]
        return Table(title, keys, figures)

    def _fits(self, table: Table) -> bool:
        return len(table.panels(self._room)) == 1

    def _lines(self, table: Table) -> int:
        """With the headings and the blank line of each panel."""
        return sum(len(panel[0].cells) + 3 for panel in table.panels(self._room))


def _title(by: str, columns: Sequence[Column]) -> str:
    """A title that names the usual metric, and the locales that have another."""
    metrics: dict[str, dict[str, None]] = {}
    for column in columns:
        name = "Main rate" if column.metric == "main" else column.metric.upper()
        metrics.setdefault(name, {})[column.locale or column.test_set] = None
    usual, *others = sorted(metrics, key=lambda name: -len(metrics[name]))
    exceptions = (f"; {name} in {', '.join(metrics[name])}" for name in others)
    return f"{usual} ({unit_of(columns[0])}) {by}{''.join(exceptions)}"


def _letters(how_many: int) -> list[str]:
    """A to Z, then AA, AB and so on."""
    every = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    return list(islice(every, how_many))
