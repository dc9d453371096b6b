"""A listing for a terminal. Colour only repeats what letters and brackets say."""

from __future__ import annotations

import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from polywer.errors import SettingsError, unknown
from polywer.figure_tables import figure_lines, figure_tables
from polywer.listing.aligned import Cell, aligned_lines, broken, cells_of, fenced, legible, shown
from polywer.listing.marked import Marked
from polywer.listing.model import Error, Excerpt, Found, Listed, Listing, SystemErrors
from polywer.listing.wording import clock, counted, rated
from polywer.page import Page
from polywer.page.text import as_text, terminal_width
from polywer.results import Result, Score
from polywer.terminal import printable, table, width

VIEWS = ("aligned", "lines", "summary")
_COLOURS = {"S": "1;33", "D": "1;31", "I": "1;36", "title": "1"}
_LONGEST_WHOLE = 400
_LONGEST_PASSAGE = 600


@dataclass(frozen=True, kw_only=True)
class Style:
    """Each field is the option of `polywer errors` with the same name.

    context: the columns of text to show on each side of an error. None shows a short pair whole.
    limit: how many pairs to list for each result.
    """

    view: str = "aligned"
    context: int | None = None
    limit: int | None = None
    width: int | None = None
    color: bool = False

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise SettingsError(unknown("view", self.view, VIEWS))
        for name in ("context", "limit", "width"):
            value = getattr(self, name)
            if value is not None and (not isinstance(value, int) or value < 0):
                raise SettingsError(f"{name} is {value!r}. Give a whole number, 0 or more.")

    @property
    def room(self) -> int:
        return self.width or terminal_width()

    def paint(self, text: str, kind: str) -> str:
        return f"\x1b[{_COLOURS[kind]}m{text}\x1b[0m" if self.color and text else text


AT_THE_PROMPT = Style(limit=5)


def listing_lines(listing: Listing, style: Style) -> Iterator[str]:
    for at, (system, listed) in enumerate(zip(listing.systems, listing.listed, strict=True)):
        if style.view == "lines":
            errors = (error for each in listed[: style.limit] for error in each.errors)
            name = system.system if len({each.system for each in listing.systems}) > 1 else None
            yield from (_error_line(error, name, style) for error in errors)
            yield from (_finding_line(each, name, style) for each in _first(system.findings, style))
            continue
        yield from [""] * bool(at)
        if style.view == "aligned" and listed:
            if len(listing.systems) > 1:
                yield from [style.paint(printable(f"== {_name(system)}"), "title"), ""]
            for each in listed[: style.limit]:
                yield from _pair(each, system.score, style)
            if left_out := len(listed) - len(listed[: style.limit]):
                yield from [f"… and {counted(left_out, 'more pair')} with errors", ""]
        yield from _summary(system, listed, style)


def _name(system: SystemErrors) -> str:
    return f"{system.system} ({system.locale})" if system.system else system.locale


def _where(name: str | None, position: int, *sides: Excerpt) -> list[str]:
    """Each side's file and line, then the id, the time and the speaker."""
    facts = list(dict.fromkeys(filter(None, map(_file_and_line, sides))))
    if name is None:
        facts += [] if facts else [f"pair {position + 1}"]
    elif name != str(sides[-1].line):
        facts.append(name)
    facts += [clock(side.time) for side in sides if side.time is not None][:1]
    facts += [f"speaker {side.speaker}" for side in sides if side.speaker][-1:]
    return [fenced(printable(fact)) for fact in facts]


def _place(error: Error) -> list[str]:
    return _where(error.id, error.position, error.hypothesis, error.reference)


def _remark(facts: Sequence[str], text: str, style: Style) -> Iterator[str]:
    yield from (f"  {line}" for line in _flowed(facts, style.room - 2))
    yield f"    {fenced(_clipped(text, style.room - 4))}"


def _file_and_line(side: Excerpt) -> str | None:
    if side.file and side.line:
        return f"{side.file}:{side.line}"
    return side.file or (f"line {side.line}" if side.line else None)


def _change(ours: Excerpt, theirs: Excerpt, style: Style) -> str:
    """As `git diff --word-diff` writes it, which reads the same in either direction."""
    change = style.paint(f"[-{shown(ours.text)}-]", "D") if ours.text else ""
    change += style.paint(f"{{+{shown(theirs.text)}+}}", "I") if theirs.text else ""
    around = ours if ours.text else theirs
    return f"{shown(around.before)}{change}{shown(around.after)}".strip()


def _error_line(error: Error, system: str | None, style: Style) -> str:
    text = fenced(_change(error.reference, error.hypothesis, style))
    return "  ".join([*_place(error), *[printable(system or "")] * bool(system), text])


def _first(findings: Sequence[Found], style: Style) -> list[Found]:
    """Those in as many pairs as are to be listed."""
    positions = set(sorted({each.position for each in findings})[: style.limit])
    return [each for each in findings if each.position in positions]


def _finding_parts(found: Found, style: Style) -> tuple[list[str], str]:
    """Its place and label, and its words. A side without words has no telling place."""
    _, label, name, position, ours, theirs = found
    sides = [side for side in (theirs, ours) if side.text] or [theirs, ours]
    text = _change(ours, theirs, style)
    if ours.text == theirs.text:
        text = f"{shown(ours.before)}[{shown(ours.text)}]{shown(ours.after)}".strip()
    return [*_where(name, position, *sides), printable(label)], text


def _finding_line(found: Found, system: str | None, style: Style) -> str:
    (*place, label), text = _finding_parts(found, style)
    what = f"{printable(found.metric)}: {label}"
    return "  ".join([*place, *[printable(system or "")] * bool(system), what, fenced(text)])


def _findings(system: SystemErrors, style: Style) -> Iterator[str]:
    for score in system.finders:
        own = [each for each in system.findings if each.metric == score.metric]
        listed = _first(own, style) if style.view == "aligned" else []
        title = f"Found by {score.metric} ({rated(score.rate, score.rate_unit)}): {len(own):,}"
        yield style.paint(printable(title), "title")
        for each in listed:
            yield from _remark(*_finding_parts(each, Style()), style)
        if listed and len(listed) < len(own):
            yield f"  … and {len(own) - len(listed):,} more"
        result = [Result({score.metric: score}, score.metric, system.locale)]
        tables = [replace(each, title="") for each in figure_tables(result)]
        if figures := as_text(Page(tables, list(figure_lines(result))), max(style.room - 2, 20)):
            yield from [""] * bool(listed)
            yield from textwrap.indent(figures.strip("\n"), "  ").split("\n")
        yield ""


def _pair(listed: Listed, score: Score, style: Style) -> Iterator[str]:
    faulty, marked = listed.faulty, listed.marked
    cells = cells_of(marked)
    runs = marked.wrong_runs()
    firsts = [run.start for run in runs]
    suspects = list(listed.hallucinations)
    for number, (start, stop) in enumerate(_passages(cells, style.context)):
        first = bisect_right(firsts, next(c.piece for c in cells[start:stop] if c.kind)) - 1
        last = bisect_right(firsts, cells[stop - 1].piece)
        errors = listed.errors[first:last]
        facts = _place(errors[0])
        if not number:
            facts.append(f"{score.metric.upper()} {rated(faulty.rate, score.rate_unit)}")
            facts.append(f"{counted(faulty.errors, 'error')} in {faulty.length:,}")
        yield from (style.paint(line, "title") for line in _flowed(facts, style.room))
        *lines, last_line = aligned_lines(cells[start:stop], style.room, style.paint)
        yield from lines + [last_line] * bool(last_line)
        notes = [note for run in runs[first:last] if (note := _counted_as(run, marked))]
        while suspects and suspects[0].hypothesis.start < errors[-1].hypothesis.end:
            notes.append(f"likely hallucination: {suspects.pop(0).reason}")
        yield from (f"       {_clipped(note, style.room - 7)}" for note in notes)
        yield ""


def _passages(cells: Sequence[Cell], context: int | None) -> list[tuple[int, int]]:
    """The ranges of cells to show. A document has many, each with its own line and time."""
    edges = [0, *accumulate(cell.width for cell in cells)]
    if context is None and edges[-1] <= _LONGEST_WHOLE:
        return [(0, len(cells))]
    reach = 30 if context is None else context
    passages: list[tuple[int, int]] = []
    for at in (at for at, cell in enumerate(cells) if cell.kind):
        start = bisect_left(edges, edges[at] - reach, 0, at)
        stop = bisect_right(edges, edges[at + 1] + reach, at + 1) - 1
        if passages and start <= passages[-1][1]:
            first, end = passages.pop()
            if edges[at] - edges[first] < _LONGEST_PASSAGE or cells[at - 1].kind:
                start = first
            else:
                start = min(end, at)
                passages.append((first, start))
        passages.append((start, stop))
    return passages


def _counted_as(run: range, marked: Marked) -> str | None:
    scored = marked.scored_otherwise(marked.merged(run))
    if scored is None:
        return None
    left, right = (f'"{fenced(shown(text))}"' if text else "nothing" for text in scored)
    return f"scored as {left} → {right}"


def _flowed(facts: Sequence[str], room: int) -> Iterator[str]:
    """A path is never broken, so that a terminal can open it."""
    line = ""
    for fact in facts:
        if line and width(line) + 2 + width(fact) > room:
            yield line
            line = ""
        line += "  " * bool(line) + fact
    yield line


def _clipped(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return next(broken(text[: 8 * max(room, 1)], max(room - 1, 1))) + "…"


def _summary(system: SystemErrors, listed: Sequence[Listed], style: Style) -> Iterator[str]:
    def cell(text: str, share: int = 2) -> str:
        return fenced(_clipped(shown(legible(text)), max((style.room - 14) // share, 8)))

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
            yield from _remark(
                [*_where(name, position, excerpt), reason], shown(excerpt.text), style
            )
        yield ""
    yield from _findings(system, style)
    yield from _totals(system, len(listed), style)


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
        printable(f"{_name(system)}: {score}. Listed: {found}."), max(style.room, 20)
    )
    yield printable(system.score.signature)
