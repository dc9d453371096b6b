"""Runs a chain's stages one at a time, to learn where each character of the result came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from polywer.align import Split, align
from polywer.normalize.chain import Chain, Match
from polywer.normalize.rules import Readings, Replacement
from polywer.normalize.stages import Stage, TextStage


class Change(NamedTuple):
    """One edit by a step. `start` and `end` are offsets into the original text.

    matched: the edit took the reference's wording for a reading that both sides share.
    """

    step: str
    start: int
    end: int
    before: str
    after: str
    matched: bool = False


@dataclass
class Traced:
    """A text. Its character k came from `original[starts[k]:ends[k]]`."""

    text: str = ""
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The span of the original text behind a span of this one."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        place = self.ends[start - 1] if start else self.starts[0] if self.starts else 0
        return place, place


class _Builder:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []

    def copy(self, traced: Traced, start: int = 0, end: int | None = None) -> None:
        self.parts.append(traced.text[start:end])
        self.starts += traced.starts[start:end]
        self.ends += traced.ends[start:end]

    def add(self, text: str, source: tuple[int, int]) -> None:
        self.parts.append(text)
        self.starts += [source[0]] * len(text)
        self.ends += [source[1]] * len(text)

    def done(self) -> Traced:
        return Traced("".join(self.parts), self.starts, self.ends)


def trace(chain: Chain, text: str) -> Traced:
    """One text in its default reading, with the source of each character and every change."""
    traced = Traced(text, list(range(len(text))), list(range(1, len(text) + 1)))
    if not chain.rules:
        return traced
    changes: list[Change] = []
    out = _Builder()
    _run(chain.engine.stages, traced, out, changes)
    return _tidied(chain, out.done(), changes)


# Systems that are shown side by side share their reference.
_trace_reference = lru_cache(maxsize=1)(trace)


def trace_pair(chain: Chain, reference: str, hypothesis: str) -> tuple[Traced, Traced]:
    """Both texts as they are scored."""
    left, right = _trace_reference(chain, reference), trace(chain, hypothesis)
    rounds: list[list[Match]] = []
    if chain.rules and left.text != right.text:
        chain.match(chain.engine.normalize(reference), chain.engine.normalize(hypothesis), rounds)
    for matches in rounds:
        out, done = _Builder(), 0
        for wording_start, wording_end, start, end, step in matches:
            wording, source = left.text[wording_start:wording_end], right.source(start, end)
            out.copy(right, done, start)
            out.add(wording, source)
            right.changes.append(Change(step, *source, right.text[start:end], wording, True))
            done = end
        out.copy(right, done)
        right = _tidied(chain, out.done(), right.changes)
    return left, right


def _run(stages: list[Stage], traced: Traced, out: _Builder, changes: list[Change]) -> None:
    for index, stage in enumerate(stages):
        edits = stage.edits(traced.text)
        if not edits:
            continue
        if isinstance(stage, TextStage):
            edits = list(_small_edits(traced.text, default_text(edits[0][2])))
        later = stages[index + 1 :]
        piece, done, cut = _Builder(), 0, False
        for start, end, replacement in edits:
            source, before = traced.source(start, end), traced.text[start:end]
            changes.append(Change(stage.step, *source, before, default_text(replacement)))
            piece.copy(traced, done, start)
            for part in _pieces(replacement):
                if part is None:
                    _run(later, piece.done(), out, changes)
                    piece, cut = _Builder(), True
                else:
                    piece.add(part, source)
            done = end
        piece.copy(traced, done)
        traced = piece.done()
        if cut and not traced.text:
            return
    out.copy(traced)


def _pieces(replacement: Replacement) -> Iterator[str | None]:
    """A replacement's default text, with None wherever later stages see a break."""
    if isinstance(replacement, str):
        yield replacement
    elif isinstance(replacement, Readings):
        yield None
        yield from _pieces(replacement.default)
        yield None
    else:
        for part in replacement:
            yield from _pieces(part)


def default_text(replacement: Replacement) -> str:
    if isinstance(replacement, str):
        return replacement
    return "".join(filter(None, _pieces(replacement)))


def _small_edits(before: str, after: str) -> Iterator[tuple[int, int, Replacement]]:
    """What a function of the whole text changed."""
    i = j = done = 0
    for run in re.finditer("[^C]+", align(before, after, Split.CHARACTERS)):
        i, j = i + run.start() - done, j + run.start() - done
        removed, added = len(run[0]) - run[0].count("I"), len(run[0]) - run[0].count("D")
        yield i, i + removed, after[j : j + added]
        i, j, done = i + removed, j + added, run.end()


def _tidied(chain: Chain, traced: Traced, changes: list[Change]) -> Traced:
    """Spaces as the engine leaves them. It only ever drops them, or makes them plain."""
    text = chain.engine.tidy(traced.text)
    if text == traced.text:
        return Traced(text, traced.starts, traced.ends, changes)
    tidied, at = Traced(text, changes=changes), 0
    for word in re.finditer(r"\S+", traced.text):
        start, end = word.span()
        if text[at] == " ":
            start -= 1
        tidied.starts += traced.starts[start:end]
        tidied.ends += traced.ends[start:end]
        at += end - start
    return tidied
