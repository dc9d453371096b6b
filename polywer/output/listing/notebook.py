"""Listings, changes and utterances as HTML that takes its colours and type from the notebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup, escape

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.original import Snippet
from polywer.explanation.pieces import kind_of
from polywer.listing.changes import SystemChanges
from polywer.listing.lineup import pair_name
from polywer.listing.model import Suspect, SystemErrors
from polywer.listing.suspects import likeliest_first
from polywer.output.formatting import clipped, metric_and_rate, one_line, time_span
from polywer.output.listing.changes import TITLES, totals_of
from polywer.output.listing.phrases import title_of, where
from polywer.output.listing.summary import totals_line
from polywer.output.listing.tables import fitted, moved_tables, summary_tables, suspect_shares
from polywer.output.tables import Table
from polywer.output.tables.notebook import for_notebook, table_html, title_html
from polywer.scoring.utterances import Utterance
from polywer.support.messages import counted

_ROWS = 10
_LONGEST_CELL = 60
_LONGEST_ERROR = 200
# In characters of each text.
_LONGEST_ALONE, _LONGEST_AMONG_SEVERAL = 4000, 500
# Translucent, so that they suit a light or a dark theme. The lines do without the colours.
_MARKS = {
    "S": "background:#f0b84a55;border-bottom:2px solid #c98a10",
    "D": "background:#ff6b5e44;text-decoration:line-through",
    "I": "background:#4aa3f044;border-bottom:4px double #3b8fd9",
}


def listing_html(systems: Sequence[SystemErrors], suspects: Sequence[Suspect]) -> str:
    parts: list[str] = []
    for system in systems[:_ROWS]:
        parts.append(title_html(totals_line(system)))
        errors = [
            [
                _place(error.id, error.position, error.hypothesis, error.reference),
                _in_context(error.reference, error.kind[0].upper()),
                _in_context(error.hypothesis, error.kind[0].upper()),
            ]
            for error in system.errors[:_ROWS]
        ]
        parts += _table(["where", "reference", "hypothesis"], errors, len(system.errors))
        parts += _side_by_side(summary_tables(system))
        flags = list(_flags(system))
        rows = [
            [_place(name, position, side), label, _in_context(side, "S")]
            for label, name, position, side in flags[:_ROWS]
        ]
        parts += _table(["where", f"flagged in {title_of(system)}", "text"], rows, len(flags))
    parts += _more(len(systems) - _ROWS, "result")
    rows = [
        [
            _place(first.id, first.position, first.reference),
            _in_context(first.reference, "S"),
            _in_context(first.hypothesis, "S"),
        ]
        for first, *_ in likeliest_first(suspects)[:_ROWS]
    ]
    parts += _table(["where", "suspect reference", "nearly all systems heard"], rows, len(suspects))
    return for_notebook([*parts, *_side_by_side([suspect_shares(systems)])])


def _flags(system: SystemErrors) -> Iterator[tuple[str, str | None, int, Snippet]]:
    for reason, name, position, side, start, end in system.dropped:
        yield f"{reason} {time_span(start, end)}", name, position, side
    for reason, name, position, side in system.hallucinations:
        yield f"likely hallucination: {reason}", name, position, side
    for metric, label, name, position, ours, theirs in system.findings:
        yield f"{metric}: {label}", name, position, ours if ours.text else theirs


def changes_html(systems: Sequence[SystemChanges]) -> str:
    parts: list[str] = []
    for system in systems[:_ROWS]:
        parts.append(title_html(totals_of(system)))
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
    return for_notebook([*parts, *_more(len(systems) - _ROWS, "result")])


def utterances_html(utterances: Sequence[Utterance], *, numbered: bool = True) -> str:
    """The first few, each with its two original texts marked."""
    longest = _LONGEST_ALONE if len(utterances) == 1 else _LONGEST_AMONG_SEVERAL
    rows = []
    for position, utterance in enumerate(utterances[:_ROWS]):
        name = pair_name(utterance.id, position) if numbered else utterance.id or ""
        texts = _marked_texts(AlignedPair(utterance), longest)
        rows.append([name, metric_and_rate(utterance.primary), *texts])
    table = _table(["id", "rate", "reference", "hypothesis"], rows, len(utterances))
    return for_notebook(table or ["<p>No utterances.</p>"])


def _marked_texts(aligned: AlignedPair, longest: int) -> Iterator[Markup]:
    errors = [aligned.merged(run) for run in aligned.wrong_runs]
    spans = [piece.reference_span for piece in errors], [piece.hypothesis_span for piece in errors]
    for side, own in zip((aligned.reference, aligned.hypothesis), spans, strict=True):
        text, parts, done = side.text[:longest], [], 0
        for piece, (start, end) in zip(errors, own, strict=True):
            parts += [one_line(text[done:start]), _mark(text[start:end], kind_of(piece))]
            done = end
        more = "…" if len(side.text) > longest else ""
        yield Markup().join([*parts, one_line(text[done:]), more])


def _place(name: str | None, position: int, *sides: Snippet) -> str:
    return ", ".join(where(name, position, *sides))


def _in_context(side: Snippet, kind: str) -> Markup:
    middle = _mark(clipped(side.text, _LONGEST_ERROR), kind)
    return Markup().join([one_line(side.before), middle, one_line(side.after)])


def _mark(text: str, kind: str) -> Markup:
    """`kind` is S, D or I, or empty for no mark."""
    escaped = escape(one_line(text))
    return Markup(f'<span style="{_MARKS[kind]}">{escaped}</span>') if text and kind else escaped


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> list[str]:
    if not rows:
        return []
    table = Table.of_rows("", headings, rows, numeric=())
    return [table_html(table), *_more(total - len(rows), "row")]


def _more(count: int, noun: str) -> list[str]:
    text = f"… and {counted(count, f'more {noun}')}. <code>to_pandas()</code> has all."
    return [f"<p><small>{text}</small></p>"] if count > 0 else []


def _side_by_side(tables: Iterable[Table]) -> list[str]:
    parts = (table_html(fitted(table, _LONGEST_CELL)) for table in tables if table.columns)
    return ['<div style="display:flex;flex-wrap:wrap;gap:0 2em">', *parts, "</div>"]
