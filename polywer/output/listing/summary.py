"""The end of a result's listing: what is frequent, worst or suspect, and the totals."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.listing.model import Listed, SystemErrors
from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.listing.aligned import fenced, legible, shown
from polywer.output.listing.formatting import rated
from polywer.output.listing.phrases import (
    clipped,
    finding_parts,
    first_findings,
    remark,
    title_of,
    where,
)
from polywer.output.listing.style import Style
from polywer.output.page import Page
from polywer.output.page.text import as_text
from polywer.scoring.results import Result
from polywer.support.messages import counted
from polywer.support.terminal import printable, table


def summary_lines(system: SystemErrors, listed: Sequence[Listed], style: Style) -> Iterator[str]:
    def cell(text: str, share: int = 2) -> str:
        return fenced(clipped(shown(legible(text)), max((style.room - 14) // share, 8)))

    def section(title: str, rows: list[list[str]], right: tuple[int, ...]) -> list[str]:
        lines = [f"  {line}" for line in table(rows, right).split("\n")]
        return [style.paint(title, "title"), *lines, ""] if rows else []

    for kind, found in system.frequent.items():
        rows = [
            [
                f"{times:,}",
                *([cell(left), "→", cell(right)] if left and right else [cell(left + right, 1)]),
            ]
            for left, right, times in found
        ]
        yield from section(f"Most frequent {kind}s", rows, (0,))
    metric = system.score.metric.upper()
    if system.score.utterances > 1 and system.worst:
        rows = [
            [
                rated(each.rate, system.score.rate_unit),
                f"{each.errors:,}",
                f"{each.length:,}",
                cell(each.id or str(each.position + 1)),
            ]
            for each in system.worst
        ]
        yield from section("Worst pairs", [[metric, "errors", "N", "id"], *rows], (0, 1, 2))
    if system.hallucinations:
        yield style.paint("Likely hallucinations", "title")
        for reason, name, position, excerpt in system.hallucinations:
            yield from remark([*where(name, position, excerpt), reason], shown(excerpt.text), style)
        yield ""
    yield from _findings(system, style)
    yield from _totals(system, len(listed), style)


def _findings(system: SystemErrors, style: Style) -> Iterator[str]:
    for score in system.finders:
        own = [each for each in system.findings if each.metric == score.metric]
        listed = first_findings(own, style) if style.view == "aligned" else []
        title = f"Found by {score.metric} ({rated(score.rate, score.rate_unit)}): {len(own):,}"
        yield style.paint(printable(title), "title")
        for each in listed:
            yield from remark(*finding_parts(each, Style()), style)
        if listed and len(listed) < len(own):
            yield f"  … and {len(own) - len(listed):,} more"
        result = [Result({score.metric: score}, score.metric, system.locale)]
        tables = [replace(each, title="") for each in figure_tables(result)]
        if figures := as_text(Page(tables, list(figure_lines(result))), max(style.room - 2, 20)):
            yield from [""] * bool(listed)
            yield from textwrap.indent(figures.strip("\n"), "  ").split("\n")
        yield ""


def _totals(system: SystemErrors, pairs: int, style: Style) -> Iterator[str]:
    totals = (
        counted(sum(getattr(error, f"{kind}s") for error in system.errors), kind)
        for kind in system.frequent
    )
    found = f"{', '.join(totals)} in {counted(pairs, 'pair')}" if pairs else "no errors"
    if system.findings:
        found = f"{found}, and " * bool(pairs) + counted(len(system.findings), "finding")
    metric = system.score.metric.upper()
    rate = rated(system.score.rate, system.score.rate_unit)
    score = f"{metric} {rate} over {counted(system.score.utterances, 'pair')}"
    yield textwrap.fill(
        printable(f"{title_of(system)}: {score}. Listed: {found}."), max(style.room, 20)
    )
    yield printable(system.score.signature)
