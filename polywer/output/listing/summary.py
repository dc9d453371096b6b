"""The end of a result's listing: what is frequent, worst or suspect, and the totals."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.listing.model import Listed, Listing, SystemErrors
from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.listing.aligned import shown
from polywer.output.listing.formatting import rated, time_span
from polywer.output.listing.phrases import (
    change_of,
    finding_parts,
    first_findings,
    likeliest_suspects,
    remark,
    title_of,
    where,
)
from polywer.output.listing.style import Style
from polywer.output.listing.tables import summary_tables, suspect_shares, table_lines
from polywer.output.page import Page
from polywer.output.page.text import as_text
from polywer.scoring.results import Result
from polywer.support.messages import counted
from polywer.support.terminal import printable


def summary_lines(system: SystemErrors, listed: Sequence[Listed], style: Style) -> Iterator[str]:
    for table in summary_tables(system):
        yield from table_lines(table, style)
    if system.dropped:
        yield style.paint("Dropped speech", "title")
        for reason, name, position, excerpt, start, end in system.dropped:
            place = where(name, position, excerpt._replace(time=None))
            facts = filter(None, [*place, time_span(start, end), reason])
            yield from remark(list(facts), shown(excerpt.text), style)
        yield ""
    if system.hallucinations:
        yield style.paint("Likely hallucinations", "title")
        for reason, name, position, excerpt in system.hallucinations:
            yield from remark([*where(name, position, excerpt), reason], shown(excerpt.text), style)
        yield ""
    yield from _findings(system, style)
    yield textwrap.fill(printable(totals_line(system, len(listed))), max(style.room, 20))
    yield printable(system.score.signature)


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
            if listed:
                yield ""
            yield from textwrap.indent(figures.strip("\n"), "  ").split("\n")
        yield ""


def totals_line(system: SystemErrors, pairs: int) -> str:
    totals = (
        counted(sum(getattr(error, f"{kind}s") for error in system.errors), kind)
        for kind in system.frequent
    )
    found = [f"{', '.join(totals)} in {counted(pairs, 'pair')}"] if pairs else []
    if system.findings:
        found.append(counted(len(system.findings), "finding"))
    metric = system.score.metric.upper()
    rate = rated(system.score.rate, system.score.rate_unit)
    score = f"{metric} {rate} over {counted(system.score.utterances, 'pair')}"
    return f"{title_of(system)}: {score}. Listed: {', and '.join(found) or 'no errors'}."


def suspect_lines(listing: Listing, style: Style) -> Iterator[str]:
    """The suspect references, up to `--top`. A repeated one is listed at its first place."""
    if not listing.suspects:
        return
    places = counted(len(listing.suspects), "place")
    title = f"Suspect references: {places} where nearly all systems agree against the reference"
    yield from ["", style.paint(textwrap.fill(title, max(style.room, 20)), "title")]
    likeliest = likeliest_suspects(listing.suspects)
    for first, times in likeliest[: listing.top]:
        facts = where(first.id, first.position, first.reference)
        facts.append(f"{len(first.errors)} of {first.systems} systems")
        if times > 1:
            facts.append(f"and {counted(times - 1, 'more place')}")
        yield from remark(facts, change_of(first.reference, first.hypothesis, Style()), style)
    if left_out := sum(times for _, times in likeliest[listing.top :]):
        yield f"  … and {left_out:,} more; --top N lists more, and --json all"
    yield ""
    yield from table_lines(suspect_shares(listing), style)[:-1]
