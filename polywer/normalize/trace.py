"""Runs a chain's stages one at a time, to learn where each character of the result came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from polywer.align import Split, align
from polywer.normalize.chain import Chain, Match
from polywer.normalize.rules import Replacement
from polywer.normalize.sources import Sourced, Tracer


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


def trace(chain: Chain, text: str) -> Traced:
    """One text in its default reading, with the source of each character and every change."""
    return _traced(*_run(chain, text))


# Systems that are shown side by side share their reference.
@lru_cache(maxsize=1)
def _reference(chain: Chain, text: str) -> Traced:
    return trace(chain, text)


def trace_pair(chain: Chain, reference: str, hypothesis: str) -> tuple[Traced, Traced]:
    """Both texts as they are scored. Neither may be changed."""
    left = _reference(chain, reference)
    if hypothesis == reference:
        return left, left
    right, changes = _run(chain, hypothesis)
    rounds: list[list[Match]] = []
    if chain.rules and left.text != right.text():
        chain.match(chain.engine.normalize(reference), chain.engine.normalize(hypothesis), rounds)
    for matches in rounds:
        edits = [(start, end, left.text[a:b], step) for a, b, start, end, step in matches]
        right = _tidied(chain, right.edited(edits, changes, Change))
    return left, _traced(right, changes)


def _run(chain: Chain, text: str) -> tuple[Sourced, list[Change]]:
    if not chain.rules:
        return Sourced.original(text), []
    tracer = Tracer(chain.engine.stages, Change, _small_edits)
    return _tidied(chain, tracer.finish(Sourced.original(text))), tracer.changes


def _traced(text: Sourced, changes: list[Change]) -> Traced:
    return Traced(text.text(), *text.offsets(), changes)


def _tidied(chain: Chain, text: Sourced) -> Sourced:
    """Spaces as the engine leaves them. It only ever drops them, or makes them plain."""
    return text.tidied(chain.engine.tidy(text.text()))


def _small_edits(before: str, after: str) -> Iterator[tuple[int, int, Replacement]]:
    """What a function of the whole text changed."""
    i = j = done = 0
    for run in re.finditer("[^C]+", align(before, after, Split.CHARACTERS)):
        i, j = i + run.start() - done, j + run.start() - done
        removed, added = len(run[0]) - run[0].count("I"), len(run[0]) - run[0].count("D")
        yield i, i + removed, after[j : j + added]
        i, j, done = i + removed, j + added, run.end()
