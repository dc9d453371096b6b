"""Stretches of a hypothesis that look invented. They are flagged, and count like any error."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.pieces import errors_in
from polywer.listing.model import Hallucination
from polywer.support.terminal import width

FEWEST_WORDS = 5
# Where characters are counted. A wide one says about twice as much as a narrow one.
FEWEST_COLUMNS = 20
# The aligner finds chance hits inside an invention, so a run may hold a few other steps.
_INSERTED = re.compile("I+(?:[CS]{1,2}I{2,})*")
_LOOP = re.compile(r"(.{1,40}?)\1{2,}", re.DOTALL)
_FEWEST_IN_A_LOOP = {False: 4, True: 6}


def hallucinations_in(aligned: AlignedPair) -> list[Hallucination]:
    """The stretches of the hypothesis that look invented, in the order of the text."""
    # A letter for each token of the hypothesis.
    steps = aligned.path.replace("D", "")
    if steps and not aligned.reference.text.strip():
        return [_flag(aligned, "the reference is empty", 0, len(steps))]
    if errors_in(steps) < _FEWEST_IN_A_LOOP[aligned.by_character]:
        return []
    found = list(_loops(aligned, steps))
    starts, ends = [start for _, start, _ in found], [end for _, _, end in found]
    for reason, start, end in _insertions(aligned, steps):
        loops = range(bisect_right(ends, start), bisect_left(starts, end))
        looping = sum(min(end, ends[at]) - max(start, starts[at]) for at in loops)
        if 2 * looping < end - start:
            found.append((reason, start, end))
    return [_flag(aligned, *each) for each in sorted(found, key=lambda each: each[1])]


def _flag(aligned: AlignedPair, reason: str, first: int, stop: int) -> Hallucination:
    snippet = aligned.hypothesis.snippet(*aligned.hypothesis.span(first, stop))
    return Hallucination(reason, aligned.pair.id, aligned.position, snippet)


def _insertions(aligned: AlignedPair, steps: str) -> Iterator[tuple[str, int, int]]:
    for run in _INSERTED.finditer(steps):
        count = run[0].count("I")
        if not aligned.by_character:
            if count >= FEWEST_WORDS:
                yield f"{count:,} words inserted", *run.span()
        elif 2 * count >= FEWEST_COLUMNS:
            tokens = zip(aligned.hypothesis.tokens[run.start() : run.end()], run[0], strict=True)
            if width("".join(token for token, step in tokens if step == "I")) >= FEWEST_COLUMNS:
                yield f"{count:,} characters inserted", *run.span()


def _loops(aligned: AlignedPair, steps: str) -> Iterator[tuple[str, int, int]]:
    """A phrase that comes three times or more in a row, where the reference has no such thing."""
    codes: dict[str, str] = {}
    tokens = aligned.hypothesis.tokens
    text = "".join([codes.setdefault(token, chr(len(codes) % 0x110000)) for token in tokens])
    fewest = _FEWEST_IN_A_LOOP[aligned.by_character]
    passed: list[int] = []
    for loop in _LOOP.finditer(text):
        start, end = loop.span()
        own = steps[start:end]
        wrong = errors_in(own)
        if wrong < fewest or 2 * wrong < len(own):
            continue
        if own.count("I") < fewest:
            # "ha ha ha ha" for "hah hah hah hah" is a spelling, not a loop.
            passed = passed or _reference_tokens_passed(aligned.path)
            answered = aligned.reference.tokens[passed[start] : passed[end - 1] + 1]
            if len(set(answered)) <= len(loop[1]):
                continue
        yield f"repeated {len(own) // len(loop[1]):,} times", start, end


def _reference_tokens_passed(path: str) -> list[int]:
    """For each token of the hypothesis, how many of the reference come before it."""
    counts = accumulate((step != "I" for step in path), initial=0)
    return [count for count, step in zip(counts, path, strict=False) if step != "D"]
