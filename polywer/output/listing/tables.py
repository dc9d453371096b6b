"""The small tables of a listing, which a terminal and a notebook both show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.listing.changes import SystemChanges
from polywer.listing.lineup import pair_name
from polywer.listing.model import SystemErrors
from polywer.output.formatting import clipped, isolated, legible, one_line, written_rate
from polywer.output.listing.phrases import title_of
from polywer.output.listing.style import Style
from polywer.output.tables import Table, TableColumn, labels, rows
from polywer.support import terminal
from polywer.support.groups import grouped_by
from polywer.values.figures import ABSENT

_ARROW = "→"


def table_lines(table: Table, style: Style) -> list[str]:
    """Nothing for a table without rows. A long text is cut short to fit."""
    if not table.columns:
        return []
    figures = [at for at, column in enumerate(table.columns) if column.numeric]
    texts = sum(not each.numeric and each.cells[0].text != _ARROW for each in table.columns)
    room = max((style.room - 6 - 8 * len(figures)) // texts, 8)
    columns = fitted(table, room).columns
    body = [[isolated(cell.text) for _, cell in row] for row in rows(columns)]
    if any(column.heading for column in columns):
        body.insert(0, [column.heading for column in columns])
    lines = terminal.table(body, figures).split("\n")
    return [style.title(table.title), *(f"  {line}" for line in lines), ""]


def fitted(table: Table, room: int) -> Table:
    """The table with each of its texts made legible, and at most `room` columns wide."""

    def fit(column: TableColumn) -> TableColumn:
        texts = (clipped(one_line(legible(cell.text)), room) for cell in column.cells)
        return column if column.numeric else labels(column.heading, texts)

    return replace(table, columns=list(map(fit, table.columns)))


def summary_tables(system: SystemErrors) -> Iterator[Table]:
    """The most frequent errors, and the worst pairs."""
    for kind, found in system.frequent.items():
        body = [
            [f"{times:,}", *([left, _ARROW, right] if left and right else [left + right])]
            for left, right, times in found
        ]
        yield Table.of_rows(f"Most frequent {kind}s", [""] * 4, body, numeric=[0])
    score = system.score
    if score.utterances > 1:
        body = [
            [written_rate(rate, score.rate_unit), f"{errors:,}", f"{length:,}", pair_name(name, at)]
            for name, at, rate, errors, length in system.worst
        ]
        headings = score.metric.upper(), "errors", "N", "id"
        yield Table.of_rows("Worst pairs", headings, body, numeric=range(3))


def suspect_shares(systems: Sequence[SystemErrors]) -> Table:
    body = []
    for system in systems:
        if errors := system.suspect_errors:
            length = system.score.length if system.score.has_counts else 0
            points = f"{100 * errors / length:.2f}" if length else ABSENT
            share = errors / sum(each.summary.errors for each in system.pairs)
            body.append([f"{errors:,}", points, f"{share:.0%}", title_of(system)])
    headings = "errors", "points", "of its errors", "system"
    return Table.of_rows("Their part in each system's rate", headings, body, numeric=range(3))


def moved_tables(system: SystemChanges) -> Iterator[Table]:
    """The terms and the pairs that moved most."""
    for metric, terms in grouped_by(system.terms, lambda term: term.metric).items():
        body = [[f"{term.fixed:,}", f"{term.introduced:,}", term.text] for term in terms]
        title = f"Moved most in {metric}" if metric else "Words that moved most"
        yield Table.of_rows(title, ["fixed", "introduced", "reference"], body, numeric=range(2))
    if system.score.utterances > 1:
        body = [
            [f"{new - old:+,}", f"{old:,}", f"{new:,}", f"{length:,}", pair_name(name, position)]
            for name, position, old, new, length in system.pairs
        ]
        headings = "change", "old", "new", "N", "id"
        yield Table.of_rows("Pairs that moved most", headings, body, numeric=range(4))
