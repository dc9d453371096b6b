"""The end of a result's listing: what is frequent, worst or suspect, and the totals."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polywer.listing.model import Suspect, SystemErrors
from polywer.listing.suspects import likeliest_first
from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.formatting import metric_and_rate, one_line, rate_of, time_span
from polywer.output.listing.phrases import (
    finding_parts,
    first_findings,
    quotation,
    title_of,
    where,
    word_diff,
)
from polywer.output.listing.style import NARROWEST, Style
from polywer.output.listing.tables import summary_tables, suspect_shares, table_lines
from polywer.output.tables import Printout
from polywer.output.tables.text import as_text
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.support.messages import counted
from polywer.support.terminal import printable


def summary_lines(system: SystemErrors, style: Style) -> Iterator[str]:
    for table in summary_tables(system):
        yield from table_lines(table, style)
    if system.dropped:
        yield style.title("Dropped speech")
        for reason, name, position, snippet, start, end in system.dropped:
            place = where(name, position, snippet._replace(time=None))
            facts = list(filter(None, [*place, time_span(start, end), reason]))
            yield from quotation(facts, one_line(snippet.text), style)
        yield ""
    if system.hallucinations:
        yield style.title("Likely hallucinations")
        for reason, name, position, snippet in system.hallucinations:
            facts = [*where(name, position, snippet), reason]
            yield from quotation(facts, one_line(snippet.text), style)
        yield ""
    yield from _findings(system, style)
    yield style.paragraph(totals_line(system))
    yield printable(system.score.signature)


def _findings(system: SystemErrors, style: Style) -> Iterator[str]:
    for score in system.finders:
        own = [each for each in system.findings if each.metric == score.metric]
        listed = first_findings(own, style) if style.view == "aligned" else []
        yield style.title(f"Found by {score.metric} ({rate_of(score)}): {len(own):,}")
        for each in listed:
            yield from quotation(*finding_parts(each, Style()), style)
        if listed and len(listed) < len(own):
            yield f"  … and {len(own) - len(listed):,} more"
        if figures := _figures(score, max(style.room - 2, NARROWEST)):
            if listed:
                yield ""
            yield from textwrap.indent(figures, "  ").split("\n")
        yield ""


def _figures(score: Score, room: int) -> str:
    alone = [Result({score.metric: score}, score.metric, locale="")]
    tables = [replace(each, title="") for each in figure_tables(alone)]
    return as_text(Printout(tables, list(figure_lines(alone))), room).strip("\n")


def totals_line(system: SystemErrors) -> str:
    pairs = len(system.pairs)
    totals = (
        counted(sum(getattr(error, f"{kind}s") for error in system.errors), kind)
        for kind in system.frequent
    )
    found = [f"{', '.join(totals)} in {counted(pairs, 'pair')}"] if pairs else []
    if system.findings:
        found.append(counted(len(system.findings), "finding"))
    score = f"{metric_and_rate(system.score)} over {counted(system.score.utterances, 'pair')}"
    return f"{title_of(system)}: {score}. Listed: {', and '.join(found) or 'no errors'}."


def suspect_lines(
    systems: Sequence[SystemErrors], suspects: Sequence[Suspect], top: int, style: Style
) -> Iterator[str]:
    """The `top` likeliest suspect references. A repeated one is listed at its first place."""
    places = counted(len(suspects), "place")
    title = f"Suspect references: {places} where nearly all systems agree against the reference"
    yield from ["", style.paint(style.paragraph(title), "title")]
    likeliest = likeliest_first(suspects)
    for first, *others in likeliest[:top]:
        facts = where(first.id, first.position, first.reference)
        facts.append(f"{len(first.errors)} of {first.systems} systems")
        if others:
            facts.append(f"and {counted(len(others), 'more place')}")
        yield from quotation(facts, word_diff(first.reference, first.hypothesis, Style()), style)
    if left_out := sum(map(len, likeliest[top:])):
        yield f"  … and {left_out:,} more; --top N lists more, and --json all"
    yield ""
    yield from table_lines(suspect_shares(systems), style)[:-1]
