"""Stretches of a hypothesis that look invented. They are flagged, and count like any error."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from polywer.explanation.marked import Marked
from polywer.support.terminal import width

FEWEST_WORDS = 5
# Where characters are counted. A wide one says about twice as much as a narrow one.
FEWEST_COLUMNS = 20
# The aligner finds chance hits inside an invention, so a run may hold a few other steps.
_INSERTED = re.compile("I+(?:[CS]{1,2}I{2,})*")
_LOOP = re.compile(r"(.{1,40}?)\1{2,}", re.DOTALL)
_FEWEST_IN_A_LOOP = {False: 4, True: 6}


class Invention(NamedTuple):
    """`start` and `end` are offsets into the original hypothesis."""

    reason: str
    start: int
    end: int


def inventions(marked: Marked) -> list[Invention]:
    """The stretches of the hypothesis that look invented, in the order of the text."""
    side = marked.hypothesis
    # A letter for each token of the hypothesis.
    steps = marked.path.replace("D", "")
    if steps and not marked.reference.text.strip():
        return [Invention("the reference is empty", side.starts[0], side.ends[-1])]
    if len(steps) - steps.count("C") < _FEWEST_IN_A_LOOP[marked.by_character]:
        return []
    found = list(_loops(marked, steps))
    starts, ends = [start for _, start, _ in found], [end for _, _, end in found]
    for reason, start, end in _insertions(marked, steps):
        loops = range(bisect_right(ends, start), bisect_left(starts, end))
        looping = sum(min(end, ends[at]) - max(start, starts[at]) for at in loops)
        if 2 * looping < end - start:
            found.append((reason, start, end))
    spans = (
        Invention(reason, side.starts[start], side.ends[end - 1]) for reason, start, end in found
    )
    return sorted(spans, key=lambda invention: invention.start)


def _insertions(marked: Marked, steps: str) -> Iterator[tuple[str, int, int]]:
    for run in _INSERTED.finditer(steps):
        count = run[0].count("I")
        if not marked.by_character:
            if count >= FEWEST_WORDS:
                yield f"{count:,} words inserted", *run.span()
        elif 2 * count >= FEWEST_COLUMNS:
            tokens = zip(marked.hypothesis.tokens[run.start() : run.end()], run[0], strict=True)
            if width("".join(token for token, step in tokens if step == "I")) >= FEWEST_COLUMNS:
                yield f"{count:,} characters inserted", *run.span()


def _loops(marked: Marked, steps: str) -> Iterator[tuple[str, int, int]]:
    """A phrase that comes three times or more in a row, where the reference has no such thing."""
    codes: dict[str, str] = {}
    tokens = marked.hypothesis.tokens
    text = "".join([codes.setdefault(token, chr(len(codes) % 0x110000)) for token in tokens])
    fewest = _FEWEST_IN_A_LOOP[marked.by_character]
    passed: list[int] = []
    for loop in _LOOP.finditer(text):
        start, end = loop.span()
        own = steps[start:end]
        wrong = len(own) - own.count("C")
        if wrong < fewest or 2 * wrong < len(own):
            continue
        if own.count("I") < fewest:
            # "ha ha ha ha" for "hah hah hah hah" is a spelling, not a loop.
            passed = passed or _reference_tokens_passed(marked.path)
            answered = marked.reference.tokens[passed[start] : passed[end - 1] + 1]
            if len(set(answered)) <= len(loop[1]):
                continue
        yield f"repeated {len(own) // len(loop[1]):,} times", start, end


def _reference_tokens_passed(path: str) -> list[int]:
    """For each token of the hypothesis, how many of the reference come before it."""
    counts = accumulate((step != "I" for step in path), initial=0)
    return [count for count, step in zip(counts, path, strict=False) if step != "D"]
