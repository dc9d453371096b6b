"""Places and errors in a few words, fitted to a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from polywer.listing.consensus import likeliest_first
from polywer.listing.model import Found, Suspect, SystemErrors
from polywer.listing.places import Excerpt, error_time
from polywer.output.listing.aligned import broken, fenced, shown
from polywer.output.listing.formatting import clock
from polywer.output.listing.style import Style
from polywer.support.terminal import printable, width


def title_of(system: SystemErrors) -> str:
    return f"{system.system} ({system.test_set})" if system.system else system.test_set


def where(name: str | None, position: int, *sides: Excerpt) -> list[str]:
    """Each side's file and line, then the id, the time and the speaker. The reference is last."""
    facts = list(dict.fromkeys(filter(None, map(_file_and_line, sides))))
    if name is None:
        facts += [] if facts else [f"pair {position + 1}"]
    elif name != str(sides[-1].line):
        facts.append(name)
    if (time := error_time(sides[-1].time, sides[0].time, not sides[0].text)) is not None:
        facts.append(clock(time))
    facts += [f"speaker {side.speaker}" for side in sides if side.speaker][-1:]
    return [fenced(printable(fact)) for fact in facts]


def _file_and_line(side: Excerpt) -> str | None:
    if side.file and side.line:
        return f"{side.file}:{side.line}"
    return side.file or (f"line {side.line}" if side.line else None)


def change_of(ours: Excerpt, theirs: Excerpt, style: Style) -> str:
    """As `git diff --word-diff` writes it, which reads the same in either direction."""
    change = style.paint(f"[-{shown(ours.text)}-]", "D") if ours.text else ""
    change += style.paint(f"{{+{shown(theirs.text)}+}}", "I") if theirs.text else ""
    around = ours if ours.text else theirs
    return f"{shown(around.before)}{change}{shown(around.after)}".strip()


def first_findings(findings: Sequence[Found], style: Style) -> list[Found]:
    """The findings in the first `style.limit` pairs."""
    positions = set(list(dict.fromkeys(each.position for each in findings))[: style.limit])
    return [each for each in findings if each.position in positions]


def finding_parts(found: Found, style: Style) -> tuple[list[str], str]:
    """A finding's place and label, and its words. The place omits a side that has no words."""
    _, label, name, position, ours, theirs = found
    sides = [side for side in (theirs, ours) if side.text] or [theirs, ours]
    text = change_of(ours, theirs, style)
    if ours.text == theirs.text:
        text = f"{shown(ours.before)}[{shown(ours.text)}]{shown(ours.after)}".strip()
    return [*where(name, position, *sides), printable(label)], text


def likeliest_suspects(suspects: Sequence[Suspect]) -> list[tuple[Suspect, int]]:
    """The first place of each correction, and how many places it has."""
    alike: dict[tuple[str, str], list[Suspect]] = {}
    for each in suspects:
        alike.setdefault((each.reference.text, each.hypothesis.text), []).append(each)
    order = likeliest_first({texts: len(own) for texts, own in alike.items()})
    return [(alike[texts][0], len(alike[texts])) for texts in order]


def remark(facts: Sequence[str], text: str, style: Style) -> Iterator[str]:
    yield from (f"  {line}" for line in flowed(facts, style.room - 2))
    yield f"    {fenced(clipped(text, style.room - 4))}"


def flowed(facts: Sequence[str], room: int) -> Iterator[str]:
    """A path is never broken, so that a terminal can open it."""
    line = ""
    for fact in facts:
        if line and width(line) + 2 + width(fact) > room:
            yield line
            line = ""
        line = f"{line}  {fact}" if line else fact
    yield line


def clipped(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return next(broken(text[: 8 * max(room, 1)], max(room - 1, 1))) + "…"
