"""What changed between two systems, for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from polywer.listing.changes import Change, Changes, SystemChanges
from polywer.output.listing.aligned import fenced, shown
from polywer.output.listing.formatting import rated
from polywer.output.listing.phrases import change_of, clipped, flowed, where
from polywer.output.listing.style import Style
from polywer.output.listing.tables import moved_tables, table_lines
from polywer.support.messages import counted
from polywer.support.terminal import printable, width

TITLES = {"introduced": "Errors introduced", "fixed": "Errors fixed"}
_INDENT = len("  REF  ")


def change_lines(changes: Changes, style: Style) -> Iterator[str]:
    for at, system in enumerate(changes.systems):
        if style.view == "lines":
            name = [printable(system.system)] if len(changes.systems) > 1 and system.system else []
            for change in system.changes[: style.limit]:
                yield "  ".join([*_place(change), *name, change.kind, _word_diff(change, style)])
            continue
        if at:
            yield ""
        if style.view == "aligned":
            if len(changes.systems) > 1:
                yield from [style.paint(printable(f"== {_title(system)}"), "title"), ""]
            for kind in TITLES:
                yield from _section(system, kind, style)
        for table in moved_tables(system):
            yield from table_lines(table, style)
        yield textwrap.fill(printable(totals_of(system)), max(style.room, 20))
        yield printable(system.score.signature)


def totals_of(system: SystemChanges) -> str:
    old, new = (rated(each.rate, each.rate_unit) for each in (system.old_score, system.score))
    text = (
        f"{_title(system)}: {system.score.metric.upper()} {old} → {new}. "
        f"{counted(system.fixed, 'error')} fixed, and {system.introduced:,} introduced."
    )
    if others := sum(change.kind == "changed" for change in system.changes):
        text += f" In {counted(others, 'place')}, one error gave way to another."
    return text


def _title(system: SystemChanges) -> str:
    return f"{system.against or 'old'} → {system.system or 'new'} ({system.test_set})"


def _place(change: Change) -> list[str]:
    return where(change.id, change.position, change.new, change.reference)


def _word_diff(change: Change, style: Style) -> str:
    """The error that has gone, or the one that is there now."""
    wrong = change.old if change.kind == "fixed" else change.new
    return fenced(change_of(change.reference, wrong, style))


def _section(system: SystemChanges, kind: str, style: Style) -> Iterator[str]:
    own = [change for change in system.changes if change.kind == kind]
    if not own:
        return
    yield from [style.paint(f"{TITLES[kind]}, in {counted(len(own), 'place')}", "title"), ""]
    listed = own[: style.limit]
    for change in listed:
        counts = f"errors {change.old_errors:,} → {change.new_errors:,}"
        yield from flowed([*_place(change), counts], style.room)
        yield from _three_lines(change, style)
        yield ""
    if len(listed) < len(own):
        yield from [f"… and {len(own) - len(listed):,} more", ""]


def _three_lines(change: Change, style: Style) -> Iterator[str]:
    """The reference in its context, with what each system wrote beneath it."""
    room = max(style.room - _INDENT, 20)
    sides = change.reference, change.old, change.new
    texts = [f"[{clipped(shown(side.text), room - 2) or '*'}]" for side in sides]
    before = shown(change.reference.before).lstrip()
    if before and not change.reference.text and change.reference.after.startswith(" "):
        before += " "
    if width(before) + max(map(width, texts)) > room:
        before = ""
    spare = room - width(before + texts[0])
    after = clipped(shown(change.reference.after), spare) if spare > 1 else ""
    yield f"  REF  {fenced(before + texts[0] + after)}".rstrip()
    # A terminal reorders right-to-left text, so nothing can be lined up beneath it.
    indent = " " * width(before) if fenced(before) == before else ""
    for label, text, errors in zip(
        ("OLD", "NEW"), texts[1:], (change.old_errors, change.new_errors), strict=True
    ):
        yield f"  {label}  {indent}{fenced(style.paint(text, 'S') if errors else text)}"
