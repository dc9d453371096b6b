"""Where each character of a scored text came from, and what changed it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from polywer.matching.window import Match
from polywer.normalize.chain import Chain
from polywer.normalize.changes import Change as Change
from polywer.normalize.engine import Normalized


@dataclass(frozen=True, slots=True)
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


# Metrics and reports ask for a pair in turn, and systems side by side share their reference.
@lru_cache(maxsize=1)
def trace(chain: Chain, text: str) -> Traced:
    """One text in its default reading, with the source of each character and every change."""
    if not chain.rules:
        return Traced(text, range(len(text)), range(1, len(text) + 1), ())
    return _traced(chain.engine.trace(text))


@lru_cache(maxsize=1)
def trace_hypothesis(chain: Chain, reference: str, hypothesis: str) -> Traced:
    """As it is scored, so with the readings that it shares with the reference."""
    if hypothesis == reference or not chain.rules:
        return trace(chain, hypothesis)
    return _traced(chain.match(chain.engine.normalize(reference), chain.engine.trace(hypothesis)))


def trace_pair(chain: Chain, reference: str, hypothesis: str) -> tuple[Traced, Traced]:
    return trace(chain, reference), trace_hypothesis(chain, reference, hypothesis)


def match_rounds(chain: Chain, reference: Normalized, hypothesis: Normalized) -> list[list[Match]]:
    """The readings that are taken in a pair."""
    rounds: list[list[Match]] = []
    chain.match(reference, hypothesis, rounds)
    return rounds


def _traced(normalized: Normalized) -> Traced:
    return Traced(normalized.text, normalized.starts, normalized.ends, normalized.changes)
