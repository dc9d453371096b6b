"""What changed between two systems, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from polywer.listing.changes import ErrorChange, SystemChanges
from polywer.output.formatting import clipped, isolated, metric_and_rate, one_line, rate_of
from polywer.output.listing.phrases import where, word_diff, wrapped_facts
from polywer.output.listing.style import NARROWEST, Style
from polywer.output.listing.tables import moved_tables, table_lines
from polywer.support.messages import counted
from polywer.support.terminal import printable, width

TITLES = {"introduced": "Errors introduced", "fixed": "Errors fixed"}
_INDENT = len("  REF  ")


def change_lines(systems: Sequence[SystemChanges], style: Style) -> Iterator[str]:
    for at, system in enumerate(systems):
        if style.view == "lines":
            name = [printable(system.system)] if len(systems) > 1 and system.system else []
            for change in system.changes[: style.limit]:
                # The error that has gone, or the one that is there now.
                wrong = change.old if change.kind == "fixed" else change.new
                text = isolated(word_diff(change.reference, wrong, style))
                yield "  ".join([*_place(change), *name, change.kind, text])
            continue
        if at:
            yield ""
        if style.view == "aligned":
            if len(systems) > 1:
                yield from [style.title(f"== {_title(system)}"), ""]
            for kind in TITLES:
                yield from _section(system, kind, style)
        for table in moved_tables(system):
            yield from table_lines(table, style)
        yield style.paragraph(totals_of(system))
        yield printable(system.score.signature)


def totals_of(system: SystemChanges) -> str:
    text = (
        f"{_title(system)}: {metric_and_rate(system.old_score)} → {rate_of(system.score)}. "
        f"{counted(system.fixed, 'error')} fixed, and {system.introduced:,} introduced."
    )
    if others := sum(change.kind == "changed" for change in system.changes):
        text += f" In {counted(others, 'place')}, one error gave way to another."
    return text


def _title(system: SystemChanges) -> str:
    return f"{system.against or 'old'} → {system.system or 'new'} ({system.test_set})"


def _place(change: ErrorChange) -> list[str]:
    return where(change.id, change.position, change.new, change.reference)


def _section(system: SystemChanges, kind: str, style: Style) -> Iterator[str]:
    own = [change for change in system.changes if change.kind == kind]
    if not own:
        return
    yield from [style.title(f"{TITLES[kind]}, in {counted(len(own), 'place')}"), ""]
    listed = own[: style.limit]
    for change in listed:
        counts = f"errors {change.old_errors:,} → {change.new_errors:,}"
        yield from wrapped_facts([*_place(change), counts], style.room)
        yield from _three_lines(change, style)
        yield ""
    if len(listed) < len(own):
        yield from [f"… and {len(own) - len(listed):,} more", ""]


def _three_lines(change: ErrorChange, style: Style) -> Iterator[str]:
    """The reference in its context, with what each system wrote beneath it."""
    room = max(style.room - _INDENT, NARROWEST)
    sides = change.reference, change.old, change.new
    texts = [f"[{clipped(one_line(side.text), room - 2) or '*'}]" for side in sides]
    before = one_line(change.reference.before).lstrip()
    if before and not change.reference.text and change.reference.after.startswith(" "):
        before += " "
    if width(before) + max(map(width, texts)) > room:
        before = ""
    spare = room - width(before + texts[0])
    after = clipped(one_line(change.reference.after), spare) if spare > 1 else ""
    yield f"  REF  {isolated(before + texts[0] + after)}".rstrip()
    # A terminal reorders right-to-left text, so nothing can be lined up beneath it.
    indent = " " * width(before) if isolated(before) == before else ""
    for label, text, errors in zip(
        ("OLD", "NEW"), texts[1:], (change.old_errors, change.new_errors), strict=True
    ):
        yield f"  {label}  {indent}{isolated(style.paint(text, 'S') if errors else text)}"
