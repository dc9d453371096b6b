"""Looks in one side of a pair for the text that the other side may or may not have spoken."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from polywer.values.segments import Segment

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SEGMENTS = 20_000
_MARKS = 60
_CONTEXT = 60
_SHOWN = 70


class Evidence(Enum):
    SAYS = auto()  # the witness has the marks as words, perhaps misheard or spelled out
    LACKS = auto()  # it has the words around them, and nothing between
    SHARES = auto()  # it has the same marks, written in the same doubtful way
    DIFFERS = auto()  # it has something else in their place
    SILENT = auto()  # the places were not found in it


@dataclass(slots=True)
class Mark:
    """Text that may not have been spoken, such as a label, with the speech around it.

    `text`, `before` and `after` are reduced by `letters`. `if_spoken` and `if_unspoken` are the two
    readings of its line.
    """

    text: str
    before: str
    after: str
    line: int | None
    if_spoken: str
    if_unspoken: str


def letters(text: str) -> str:
    """A text without case, spaces and punctuation: enough to find it again in any script."""
    return _NOT_A_LETTER.sub("", text.casefold())


def marks_between(spoken: Iterable[Segment], unspoken: Iterable[Segment]) -> list[Mark]:
    """What one reading of a file has and the other leaves out: the first such text of each line."""
    marks: list[Mark] = []
    rests, before, waiting = _by_line(unspoken), "", False
    for line, written in _by_line(spoken).items():
        remains = rests.get(line, "")
        whole, rest = letters(written), letters(remains)
        start, end = _difference(whole, rest)
        if waiting:
            # A mark that ends its line goes on to the next words.
            marks[-1].text += whole[:end] if not rest else ""
            marks[-1].after = rest[:_CONTEXT]
        if start < end and (rest or not waiting):
            context = (rest[:start] or before)[-_CONTEXT:], rest[start : start + _CONTEXT]
            marks.append(Mark(whole[start:end], *context, line, written[:_SHOWN], remains[:_SHOWN]))
        waiting = bool(marks) and not marks[-1].after
        before = rest or before
    return marks


def evidence_of(marks: Sequence[Mark], witness: Iterable[Segment]) -> Evidence:
    """Looks up a sample of the marks in the other transcript, and returns the commonest finding."""
    lines = [letters(segment.text) for segment in islice(witness, _SEGMENTS)]
    text, by_line = "".join(lines), "\n" + "\n".join(lines)
    # Sorted, so that the order of the lines does not choose the sample.
    sample = sorted(marks, key=lambda mark: (mark.after, mark.text))[:: len(marks) // _MARKS + 1]
    votes = Counter(_vote(mark, text, by_line) for mark in sample)
    best = max((Evidence.SAYS, Evidence.LACKS, Evidence.DIFFERS), key=votes.__getitem__)
    return best if 4 * votes[best] >= len(sample) else Evidence.SILENT


def _vote(mark: Mark, text: str, by_line: str) -> Evidence:
    # The longer the witness, the more letters it takes to find one place in it.
    size = 3 if len(text) < 300 else 4 if len(text) < 3000 else 6
    before, after = mark.before[-size:] or "^", mark.after[:size] or "$"
    text = f"^{text}$"
    if before + mark.text + after in text:
        return Evidence.SAYS
    if before + after in text:
        return Evidence.LACKS
    # In "over to Ana. / Ana: Thanks", the name is said once, and is a label as well.
    is_telling = len(mark.text) > 2 and not mark.before.endswith(mark.text)
    signs = [mark.text] if len(mark.text) > 4 * size else [before + mark.text, mark.text + after]
    if is_telling and any(sign in text for sign in signs):
        return Evidence.SAYS
    if mark.if_unspoken and mark.after and "\n" + after in by_line:
        return Evidence.LACKS
    between = f"(.{{1,{20 + 5 * len(mark.text)}}}?){re.escape(after)}"
    found = re.search(re.escape(before) + between, text)
    if found is None:
        return Evidence.SILENT
    return Evidence.SAYS if _may_be_said(mark.text, found[1]) else Evidence.DIFFERS


def _may_be_said(mark: str, heard: str) -> bool:
    from difflib import SequenceMatcher

    if any(map(str.isdigit, mark)) and not any(map(str.isdigit, heard)):
        return True  # a number, spelled out
    return SequenceMatcher(None, mark[:500], heard[:500], autojunk=False).ratio() >= 0.7


def _by_line(segments: Iterable[Segment]) -> dict[int | None, str]:
    lines: dict[int | None, list[str]] = {}
    for segment in segments:
        lines.setdefault(segment.line, []).append(segment.text)
        if (segment.line or 0) > _SEGMENTS:
            lines.popitem()
            break
    return {line: " ".join(texts).strip() for line, texts in lines.items()}


def _difference(whole: str, rest: str) -> tuple[int, int]:
    """The start and end in `whole` of the first stretch that `rest` lacks."""
    if whole.endswith(rest):
        return 0, len(whole) - len(rest)
    start = next(
        (at for at, (a, b) in enumerate(zip(whole, rest, strict=False)) if a != b), len(rest)
    )
    return start, len(whole) if start == len(rest) else whole.find(rest[start : start + 6], start)
