"""Metrics that look at one pair at a time, and say where each thing that they count is.

From that one account come the pair's sums, the findings that reports list, and each block's or
speaker's share in a comparison.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from polywer.measuring.sums import Rows, Sums, added

if TYPE_CHECKING:
    from polywer.components import Metric
    from polywer.measuring.batch import Batch
    from polywer.measuring.pair_view import PairView, Side
    from polywer.segments import Segment


class Observation(NamedTuple):
    """Something that a metric counted, at a range of each side's tokens.

    An empty range is the place where something is absent.

    label: makes it a finding, which reports show: "missed", or "comma as full stop".
    """

    sums: Sums
    view: PairView
    reference: range
    hypothesis: range
    label: str = ""


Observe: TypeAlias = "Callable[[PairView], Iterable[Observation]]"


class Excerpt(NamedTuple):
    """Words as they were written. `start` and `end` are offsets into the pair's original text."""

    text: str
    start: int
    end: int
    segment: Segment | None


class Finding(NamedTuple):
    """One fault that a metric found. A side that lacks the words has an empty excerpt."""

    label: str
    reference: Excerpt
    hypothesis: Excerpt


class Observer:
    """A metric's `observe` function, put to work on batches."""

    def __init__(self, name: str, metric: Metric, observe: Observe) -> None:
        self._name, self._metric, self._observe = name, metric, observe

    def observations(self, batch: Batch, index: int) -> Iterable[Observation]:
        view = batch.view(index)
        for need in self._metric.needs:
            for side in view.reference, view.hypothesis:
                side.require(need, self._name, throughout=False)
        return self._observe(view)

    def columns(self, batch: Batch) -> Rows:
        pairs = (self.observations(batch, index) for index in range(len(batch)))
        return Rows((added(each.sums for each in own) for own in pairs), self._metric.sums)

    def findings(self, batch: Batch, index: int) -> list[Finding]:
        return sorted(self._findings(batch, index), key=lambda found: found.reference.start)

    def _findings(self, batch: Batch, index: int) -> Iterator[Finding]:
        for _, view, left, right, label in self.observations(batch, index):
            if label:
                yield Finding(
                    label, _excerpt(view.reference, left), _excerpt(view.hypothesis, right)
                )


def place_of(observation: Observation) -> int:
    """An offset into the reference as written. An insertion goes with the token before it."""
    side, tokens = observation.view.reference, observation.reference
    token = tokens.start if tokens else tokens.start - 1
    return side.origin(side.sources[token][0] if token >= 0 else 0)


def _excerpt(side: Side, tokens: range) -> Excerpt:
    start, end = side.source(tokens)
    segment = side.segments[side.segment_at(start)] if side.segments else None
    text = " ".join(side.written(tokens).split())
    return Excerpt(text, side.origin(start), side.origin(end), segment)
