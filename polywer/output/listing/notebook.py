"""Listings, changes and utterances as HTML that takes its colours and type from the notebook."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Sequence

from polywer.explanation.marked import Marked, kind_of
from polywer.listing.changes import Changes
from polywer.listing.model import Listing, SystemErrors
from polywer.listing.places import Excerpt, name_of
from polywer.output.listing.aligned import legible, shown
from polywer.output.listing.changes import TITLES, totals_of
from polywer.output.listing.formatting import rated, time_span
from polywer.output.listing.phrases import clipped, likeliest_suspects, title_of, where
from polywer.output.listing.summary import totals_line
from polywer.output.listing.tables import SmallTable, moved_tables, summary_tables, suspect_shares
from polywer.output.page.notebook import OPENING
from polywer.scoring.utterances import Utterance
from polywer.support.messages import counted

_ROWS = 10
_LONGEST_ERROR = 200
# In characters of each text, for an utterance on its own and for one among several.
_LONGEST_TEXT = {True: 4000, False: 500}
# Translucent, so that they suit a light or a dark theme. The lines do without the colours.
_MARKS = {
    "S": "background:#f0b84a55;border-bottom:2px solid #c98a10",
    "D": "background:#ff6b5e44;text-decoration:line-through",
    "I": "background:#4aa3f044;border-bottom:4px double #3b8fd9",
}


def listing_html(listing: Listing) -> str:
    parts: list[str] = []
    for system, listed in zip(listing.systems[:_ROWS], listing.listed, strict=False):
        parts.append(f"<p><b>{_escaped(totals_line(system, len(listed)))}</b></p>")
        errors = [
            [
                _place(error.id, error.position, error.hypothesis, error.reference),
                *(
                    _in_context(side, error.kind[0].upper())
                    for side in (error.reference, error.hypothesis)
                ),
            ]
            for error in system.errors[:_ROWS]
        ]
        parts += _table(["where", "reference", "hypothesis"], errors, len(system.errors))
        parts += _side_by_side(summary_tables(system))
        flags = list(_flags(system))
        rows = [
            [_place(name, position, side), _escaped(label), _in_context(side, "S")]
            for label, name, position, side in flags[:_ROWS]
        ]
        parts += _table(["where", f"flagged in {title_of(system)}", "text"], rows, len(flags))
    parts += _more(len(listing.systems) - _ROWS, "result")
    suspects = [
        [
            _place(first.id, first.position, first.reference),
            *(_in_context(side, "S") for side in (first.reference, first.hypothesis)),
        ]
        for first, _ in likeliest_suspects(listing.suspects)[:_ROWS]
    ]
    headings = ["where", "suspect reference", "nearly all systems heard"]
    parts += _table(headings, suspects, len(listing.suspects))
    parts += _side_by_side([suspect_shares(listing)])
    return _wrapped(parts)


def _flags(system: SystemErrors) -> Iterator[tuple[str, str | None, int, Excerpt]]:
    for reason, name, position, side, start, end in system.dropped:
        yield f"{reason} {time_span(start, end)}", name, position, side
    for reason, name, position, side in system.hallucinations:
        yield f"likely hallucination: {reason}", name, position, side
    for metric, label, name, position, ours, theirs in system.findings:
        yield f"{metric}: {label}", name, position, ours if ours.text else theirs


def changes_html(changes: Changes) -> str:
    parts: list[str] = []
    for system in changes.systems[:_ROWS]:
        parts.append(f"<p><b>{_escaped(totals_of(system))}</b></p>")
        for kind, title in TITLES.items():
            own = [change for change in system.changes if change.kind == kind]
            rows = [
                [
                    _place(change.id, change.position, change.new, change.reference),
                    _in_context(change.reference, "S"),
                    _in_context(change.old, "S" if change.old_errors else ""),
                    _in_context(change.new, "S" if change.new_errors else ""),
                ]
                for change in own[:_ROWS]
            ]
            parts += _table([title.lower(), "reference", "old", "new"], rows, len(own))
        parts += _side_by_side(moved_tables(system))
    return _wrapped([*parts, *_more(len(changes.systems) - _ROWS, "result")])


def utterances_html(utterances: Sequence[Utterance], *, numbered: bool = True) -> str:
    """The first few, each with its two original texts marked."""
    rows = []
    for position, utterance in enumerate(utterances[:_ROWS]):
        marked, score = Marked(utterance.scored.batch(), utterance.index), utterance.primary
        name = name_of(marked.pair, position) if numbered else marked.pair.id or ""
        rate = f"{score.metric.upper()} {rated(score.rate, score.rate_unit)}"
        texts = _marked_texts(marked, _LONGEST_TEXT[len(utterances) == 1])
        rows.append([_escaped(name), _escaped(rate), *texts])
    table = _table(["id", "rate", "reference", "hypothesis"], rows, len(utterances))
    return _wrapped(table or ["<p>No utterances.</p>"])


def _marked_texts(marked: Marked, longest: int) -> Iterator[str]:
    errors = [marked.merged(run) for run in marked.wrong_runs]
    spans = [piece.reference_span for piece in errors], [piece.hypothesis_span for piece in errors]
    for side, own in zip((marked.reference, marked.hypothesis), spans, strict=True):
        text, parts, done = side.text[:longest], [], 0
        for piece, (start, end) in zip(errors, own, strict=True):
            parts += [_escaped(text[done:start]), _mark(text[start:end], kind_of(piece))]
            done = end
        more = "…" if len(side.text) > longest else ""
        yield "".join(parts) + _escaped(text[done:]) + more


def _place(name: str | None, position: int, *sides: Excerpt) -> str:
    return _escaped(", ".join(where(name, position, *sides)))


def _in_context(side: Excerpt, kind: str) -> str:
    text = clipped(side.text, _LONGEST_ERROR)
    middle = _mark(text, kind) if kind else _escaped(text)
    return _escaped(side.before) + middle + _escaped(side.after)


def _mark(text: str, kind: str) -> str:
    return f'<span style="{_MARKS[kind]}">{_escaped(text)}</span>' if text else ""


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> list[str]:
    """The cells are HTML already."""
    if not rows:
        return []
    head = "".join(f'<th style="text-align:left">{_escaped(text)}</th>' for text in headings)
    body = (
        "".join(f'<td dir="auto" style="text-align:start">{cell}</td>' for cell in row)
        for row in rows
    )
    parts = [f"<table><thead><tr>{head}</tr></thead><tbody>"]
    parts += [*(f"<tr>{row}</tr>" for row in body), "</tbody></table>"]
    return [*parts, *_more(total - len(rows), "row")]


def _more(count: int, noun: str) -> list[str]:
    text = f"… and {counted(count, f'more {noun}')}. <code>to_pandas()</code> has all."
    return [f"<p><small>{text}</small></p>"] if count > 0 else []


def _side_by_side(tables: Iterable[SmallTable]) -> list[str]:
    parts = ['<div style="display:flex;flex-wrap:wrap;gap:0 2em">']
    for title, headings, rows, _ in tables:
        if rows:
            cells = [[_escaped(clipped(legible(text), 60)) for text in row] for row in rows]
            parts += [f"<div><p>{_escaped(title)}</p>", *_table(headings, cells, 0), "</div>"]
    return [*parts, "</div>"]


def _wrapped(parts: Iterable[str]) -> str:
    return "\n".join([OPENING, *parts, "</div>"])


def _escaped(text: str) -> str:
    return html.escape(shown(text))
