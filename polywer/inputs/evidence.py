"""Looks in one side of a pair for the text that the other side may or may not have spoken."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from operator import attrgetter

from polywer.values.segments import Segment

_NOT_A_LETTER = re.compile(r"[\W_]+")
_MOST_LINES = 20_000
_MOST_LOOKED_UP = 60
_CONTEXT = 60
_SHOWN = 70


class Evidence(Enum):
    SAYS = auto()  # the witness has the text as words, perhaps misheard or spelled out
    LACKS = auto()  # it has the words around them, and nothing between
    SHARES = auto()  # it has the same text, written in the same doubtful way
    DIFFERS = auto()  # it has something else in their place
    SILENT = auto()  # the places were not found in it


@dataclass(slots=True)
class Omission:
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


def omissions_between(spoken: Iterable[Segment], unspoken: Iterable[Segment]) -> list[Omission]:
    """What one reading of a file has and the other leaves out: the first such text of each line."""
    omissions: list[Omission] = []
    # `waiting`: the last omission ended its line, so the words after it are still to come.
    rests, before, waiting = _by_line(unspoken), "", False
    for line, written in _by_line(spoken).items():
        remains = rests.get(line, "")
        whole, rest = letters(written), letters(remains)
        start, end = _difference(whole, rest)
        if waiting:
            omissions[-1].text += whole[:end] if not rest else ""
            omissions[-1].after = rest[:_CONTEXT]
        if start < end and (rest or not waiting):
            context = (rest[:start] or before)[-_CONTEXT:], rest[start : start + _CONTEXT]
            omissions.append(
                Omission(whole[start:end], *context, line, written[:_SHOWN], remains[:_SHOWN])
            )
        waiting = bool(omissions) and not omissions[-1].after
        before = rest or before
    return omissions


def evidence_of(omissions: Sequence[Omission], witness: Iterable[Segment]) -> Evidence:
    """Looks up a sample of them in the other transcript, and returns the commonest finding."""
    lines = [letters(segment.text) for segment in islice(witness, _MOST_LINES)]
    text, by_line = f"^{''.join(lines)}$", "\n" + "\n".join(lines)
    # Sorted, so that the order of the lines does not choose the sample.
    ordered = sorted(omissions, key=attrgetter("after", "text"))
    sample = ordered[:: len(ordered) // _MOST_LOOKED_UP + 1]
    votes = Counter(_vote(omission, text, by_line) for omission in sample)
    best = max((Evidence.SAYS, Evidence.LACKS, Evidence.DIFFERS), key=votes.__getitem__)
    return best if 4 * votes[best] >= len(sample) else Evidence.SILENT


def are_in(omissions: Sequence[Omission], witness: Iterable[Segment]) -> bool:
    """Whether the other transcript has half of them, with the same letters on either side."""
    text = "".join(letters(segment.text) for segment in witness)
    found = sum(each.before[-4:] + each.text + each.after[:4] in text for each in omissions)
    return 2 * found >= len(omissions)


def _vote(omission: Omission, text: str, by_line: str) -> Evidence:
    """`text` is the witness's letters between ^ and $, and `by_line` has its line feeds too."""
    # The longer the witness, the more letters it takes to find one place in it.
    size = 3 if len(text) < 300 else 4 if len(text) < 3000 else 6
    before, own, after = omission.before[-size:] or "^", omission.text, omission.after[:size] or "$"
    if before + own + after in text:
        return Evidence.SAYS
    if before + after in text:
        return Evidence.LACKS
    # In "over to Ana. / Ana: Thanks", the name is said once, and is a label as well.
    is_distinctive = len(own) > 2 and not omission.before.endswith(own)
    signs = [own] if len(own) > 4 * size else [before + own, own + after]
    if is_distinctive and any(sign in text for sign in signs):
        return Evidence.SAYS
    if omission.if_unspoken and omission.after and "\n" + after in by_line:
        return Evidence.LACKS
    found = re.search(f"{re.escape(before)}(.{{1,{20 + 5 * len(own)}}}?){re.escape(after)}", text)
    if found is None:
        return Evidence.SILENT
    return Evidence.SAYS if _may_be_said(own, found[1]) else Evidence.DIFFERS


def _may_be_said(written: str, heard: str) -> bool:
    from difflib import SequenceMatcher

    if any(map(str.isdigit, written)) and not any(map(str.isdigit, heard)):
        return True  # a number, spelled out
    if written.isalpha() and written.isnumeric() and heard.isdigit():
        return True  # a Han numeral, in digits
    if len(written) == 1 and written.isalpha() and heard.isalpha() and len(heard) <= 3:
        return True  # a letter's name, such as "bee"
    return SequenceMatcher(None, written[:500], heard[:500], autojunk=False).ratio() >= 0.7


def _by_line(segments: Iterable[Segment]) -> dict[int | None, str]:
    lines: dict[int | None, list[str]] = {}
    for segment in segments:
        lines.setdefault(segment.line, []).append(segment.text)
        if len(lines) > _MOST_LINES:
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
