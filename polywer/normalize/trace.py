"""Runs a chain's stages one at a time, to learn where each character of the result came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from polywer.normalize.chain import Chain, Match
from polywer.normalize.sources import Change as Change
from polywer.normalize.sources import Trace


@dataclass(slots=True)
class Traced:
    """A text. Its character k came from `original[starts[k]:ends[k]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    changes: Iterable[Change]

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The span of the original text behind a span of this one."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        place = self.ends[start - 1] if start else self.starts[0] if self.starts else 0
        return place, place


def trace(chain: Chain, text: str) -> Traced:
    """One text in its default reading, with the source of each character and every change."""
    return _traced(_run(chain, text))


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
    right = _run(chain, hypothesis)
    rounds: list[list[Match]] = []
    if chain.rules and left.text != right.out.text():
        chain.match(chain.engine.normalize(reference), chain.engine.normalize(hypothesis), rounds)
    for matches in rounds:
        right.match([(start, end, left.text[a:b], step) for a, b, start, end, step in matches])
        _tidy(chain, right)
    return left, _traced(right)


def _run(chain: Chain, text: str) -> Trace:
    made = chain.tracer.trace(text)
    if chain.rules:
        _tidy(chain, made)
    return made


def _tidy(chain: Chain, made: Trace) -> None:
    """Spaces as the engine leaves them. It only ever drops them, or makes them plain."""
    made.tidy(chain.engine.tidy(made.out.text()))


def _traced(made: Trace) -> Traced:
    return Traced(made.out.text(), *made.out.offsets(), made)
