"""Places and errors in a few words, fitted to a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from polywer.explanation.original import Snippet, error_time
from polywer.listing.model import MetricFinding, SystemErrors
from polywer.output.formatting import clipped, clock, isolated, one_line
from polywer.output.listing.style import Style
from polywer.support.terminal import printable, width


def title_of(system: SystemErrors) -> str:
    return f"{system.system} ({system.test_set})" if system.system else system.test_set


def where(name: str | None, position: int, *sides: Snippet) -> list[str]:
    """Each side's file and line, then the id, the time and the speaker. The reference is last."""
    facts = list(dict.fromkeys(filter(None, map(_file_and_line, sides))))
    if name is None:
        facts += [] if facts else [f"pair {position + 1}"]
    elif name != str(sides[-1].line):
        facts.append(name)
    if (time := error_time(sides[-1].time, sides[0].time, not sides[0].text)) is not None:
        facts.append(clock(time))
    facts += [f"speaker {side.speaker}" for side in sides if side.speaker][-1:]
    return [isolated(printable(fact)) for fact in facts]


def _file_and_line(side: Snippet) -> str | None:
    if side.file and side.line:
        return f"{side.file}:{side.line}"
    return side.file or (f"line {side.line}" if side.line else None)


def word_diff(ours: Snippet, theirs: Snippet, style: Style) -> str:
    """As `git diff --word-diff` writes it, which reads the same in either direction."""
    change = style.paint(f"[-{one_line(ours.text)}-]", "D") if ours.text else ""
    change += style.paint(f"{{+{one_line(theirs.text)}+}}", "I") if theirs.text else ""
    around = ours if ours.text else theirs
    return f"{one_line(around.before)}{change}{one_line(around.after)}".strip()


def first_findings(findings: Sequence[MetricFinding], style: Style) -> list[MetricFinding]:
    """The findings in the first `style.limit` pairs."""
    positions = set(list(dict.fromkeys(each.position for each in findings))[: style.limit])
    return [each for each in findings if each.position in positions]


def finding_parts(found: MetricFinding, style: Style) -> tuple[list[str], str]:
    """A finding's place and label, and its words. The place omits a side that has no words."""
    _, label, name, position, ours, theirs = found
    sides = [side for side in (theirs, ours) if side.text] or [theirs, ours]
    text = word_diff(ours, theirs, style)
    if ours.text == theirs.text:
        text = f"{one_line(ours.before)}[{one_line(ours.text)}]{one_line(ours.after)}".strip()
    return [*where(name, position, *sides), printable(label)], text


def quotation(facts: Sequence[str], text: str, style: Style) -> Iterator[str]:
    """Where some words are, and beneath that the words."""
    yield from (f"  {line}" for line in wrapped_facts(facts, style.room - 2))
    yield f"    {isolated(clipped(text, style.room - 4))}"


def wrapped_facts(facts: Sequence[str], room: int) -> Iterator[str]:
    """A path is never broken, so that a terminal can open it."""
    line = ""
    for fact in facts:
        if line and width(line) + 2 + width(fact) > room:
            yield line
            line = ""
        line = f"{line}  {fact}" if line else fact
    yield line
