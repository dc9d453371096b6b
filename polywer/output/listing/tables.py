"""The small tables of a listing, which a terminal and a notebook both show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.listing.changes import SystemChanges
from polywer.listing.model import Listing, SystemErrors
from polywer.output.listing.aligned import fenced, legible, shown
from polywer.output.listing.formatting import rated
from polywer.output.listing.phrases import clipped, title_of
from polywer.output.listing.style import Style
from polywer.support.terminal import table


class SmallTable(NamedTuple):
    """The first `numbers` columns hold figures, and the rest users' text."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: int


def table_lines(small: SmallTable, style: Style) -> list[str]:
    """Nothing for a table without rows. A long text is cut short to fit."""
    if not small.rows:
        return []
    figures = small.numbers
    texts = sum(cell != "→" for cell in small.rows[0][figures:])
    room = max((style.room - 6 - 8 * figures) // texts, 8)
    rows = [
        [*row[:figures], *(fenced(clipped(shown(legible(text)), room)) for text in row[figures:])]
        for row in small.rows
    ]
    lines = table([small.headings, *rows] if small.headings else rows, range(figures)).split("\n")
    return [style.paint(small.title, "title"), *(f"  {line}" for line in lines), ""]


def summary_tables(system: SystemErrors) -> Iterator[SmallTable]:
    """The most frequent errors, and the worst pairs."""
    for kind, found in system.frequent.items():
        rows = [
            [f"{times:,}", *([left, "→", right] if left and right else [left + right])]
            for left, right, times in found
        ]
        yield SmallTable(f"Most frequent {kind}s", [], rows, 1)
    if system.score.utterances > 1:
        rows = [
            [
                rated(each.rate, system.score.rate_unit),
                f"{each.errors:,}",
                f"{each.length:,}",
                each.id or str(each.position + 1),
            ]
            for each in system.worst
        ]
        yield SmallTable("Worst pairs", [system.score.metric.upper(), "errors", "N", "id"], rows, 3)


def suspect_shares(listing: Listing) -> SmallTable:
    rows = []
    for system, listed in zip(listing.systems, listing.listed, strict=True):
        if errors := system.suspect_errors:
            length = system.score.length if system.score.has_counts else 0
            points = f"{100 * errors / length:.2f}" if length else "–"
            share = errors / sum(each.faulty.errors for each in listed)
            rows.append([f"{errors:,}", points, f"{share:.0%}", title_of(system)])
    headings = ["errors", "points", "of its errors", "system"]
    return SmallTable("Their part in each system's rate", headings, rows, 3)


def moved_tables(system: SystemChanges) -> Iterator[SmallTable]:
    """The terms and the pairs that moved most."""
    for metric in dict.fromkeys(term.metric for term in system.terms):
        own = (term for term in system.terms if term.metric == metric)
        rows = [[f"{term.fixed:,}", f"{term.introduced:,}", term.text] for term in own]
        title = f"Moved most in {metric}" if metric else "Words that moved most"
        yield SmallTable(title, ["fixed", "introduced", "reference"], rows, 2)
    if system.score.utterances > 1:
        rows = [
            [f"{new - old:+,}", f"{old:,}", f"{new:,}", f"{length:,}", name or str(position + 1)]
            for name, position, old, new, length in system.pairs
        ]
        yield SmallTable("Pairs that moved most", ["change", "old", "new", "N", "id"], rows, 4)
