"""Runs a chain's stages one at a time, to learn where each character of the result came from."""

from __future__ import annotations

from collections.abc import MutableSequence
from dataclasses import dataclass, field
from functools import lru_cache

from polywer.normalize.chain import Chain, Match
from polywer.normalize.sources import Change as Change
from polywer.normalize.sources import Sourced


@dataclass
class Traced:
    """A text. Its character k came from `original[starts[k]:ends[k]]`."""

    text: str = ""
    starts: MutableSequence[int] = field(default_factory=list)
    ends: MutableSequence[int] = field(default_factory=list)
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


# Each metric and each report asks for the pair in turn.
@lru_cache(maxsize=1)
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
        right = _tidied(chain, right.edited(edits, changes))
    return left, _traced(right, changes)


def _run(chain: Chain, text: str) -> tuple[Sourced, list[Change]]:
    if not chain.rules:
        return Sourced.original(text), []
    traced, changes = chain.tracer.trace(text)
    return _tidied(chain, traced), changes


def _traced(text: Sourced, changes: list[Change]) -> Traced:
    return Traced(text.text(), *text.offsets(), changes)


def _tidied(chain: Chain, text: Sourced) -> Sourced:
    """Spaces as the engine leaves them. It only ever drops them, or makes them plain."""
    return text.tidied(chain.engine.tidy(text.text()))
