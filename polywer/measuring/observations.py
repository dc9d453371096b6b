"""Metrics that look at one pair at a time, and report each thing that they count with its place.

These observations give the pair's sums, the findings that reports list, and each block's or
speaker's share in a comparison.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from polywer.measuring.pair_view import PairView, Side
from polywer.support.collector import collector_paused
from polywer.values.sums import Rows, Sums

if TYPE_CHECKING:
    from polywer.measuring.batch import Batch
    from polywer.values.segments import Segment


class Observation(NamedTuple):
    """Something that a metric counted, at a range of each side's tokens.

    An empty range is the place where something is absent.

    Attributes:
        sums: what it adds to the metric's sums.
        view: the pair.
        reference, hypothesis: the indices of its tokens on each side.
        label: makes it a finding, which reports show: "missed", or "comma as full stop".
    """

    sums: Sums
    view: PairView
    reference: range
    hypothesis: range
    label: str = ""


class Each(NamedTuple):
    """The same sums once at each of some reference tokens, which is quicker than one by one.

    Attributes:
        sums: what each token adds.
        view: the pair.
        reference: the indices of the tokens.
        finding: makes each a finding. Given its token, it returns both sides' ranges and the label.
    """

    sums: Sums
    view: PairView
    reference: Sequence[int]
    finding: Callable[[int], tuple[range, range, str]] | None = None


Observe: TypeAlias = "Callable[[PairView], Iterable[Observation | Each]]"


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


@dataclass(frozen=True)
class Observer:
    """Runs a metric's `observe` function over batches. `Metric` describes the fields."""

    name: str
    observe: Observe
    needs: Collection[str]
    sums: Sequence[str]
    severity: str
    slow: bool

    def _observed(self, batch: Batch, index: int) -> Iterable[Observation | Each]:
        view = PairView(batch, index)
        for need in self.needs:
            for side in view.reference, view.hypothesis:
                side.require(need, self.name, throughout=False)
        return self.observe(view)

    def observations(self, batch: Batch, index: int) -> Iterator[Observation]:
        return _one_by_one(self._observed(batch, index))

    def columns(self, batch: Batch) -> Rows:
        pairs = (self._observed(batch, index) for index in range(len(batch)))
        if self.slow:
            return Rows(map(_summed, _with_progress(pairs, self.name, len(batch))), self.sums)
        with collector_paused():
            return Rows(map(_summed, pairs), self.sums)

    def findings(self, batch: Batch, index: int, worst_first: bool = False) -> list[Finding]:
        """A pair's findings in the order of the text, or by their `severity`."""
        observed = self._observed(batch, index)
        labelled = _one_by_one(
            each for each in observed if (each.finding if isinstance(each, Each) else each.label)
        )
        found = [
            (
                each.sums.get(self.severity, 0) if worst_first else 0,
                Finding(
                    each.label,
                    _excerpt(each.view.reference, each.reference),
                    _excerpt(each.view.hypothesis, each.hypothesis),
                ),
            )
            for each in labelled
        ]
        found.sort(key=lambda ranked: (-ranked[0], ranked[1].reference.start))
        return [finding for _, finding in found]


def _with_progress(
    pairs: Iterable[Iterable[Observation | Each]], name: str, total: int
) -> Iterator[list[Observation | Each]]:
    """Passes observations through with a progress bar, which also moves within a long pair."""
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {remaining} left"
    with tqdm(desc=name, total=total, bar_format=layout, delay=1, leave=False, disable=None) as bar:
        for done, observed in enumerate(pairs):
            own = []
            for each in observed:
                own.append(each)
                if isinstance(each, Observation) and each.reference:
                    reached = done + each.reference.start / len(each.view.reference.tokens)
                    bar.update(max(reached - bar.n, 0))
            bar.update(max(done + 1 - bar.n, 0))
            yield own


def _one_by_one(observed: Iterable[Observation | Each]) -> Iterator[Observation]:
    for found in observed:
        if isinstance(found, Each):
            for token in found.reference:
                if found.finding:
                    yield Observation(found.sums, found.view, *found.finding(token))
                else:
                    yield Observation(found.sums, found.view, range(token, token + 1), range(0))
        else:
            yield found


def _summed(observed: Iterable[Observation | Each]) -> Sums:
    whole: dict[str, float] = {}
    for each in observed:
        times = len(each.reference) if isinstance(each, Each) else 1
        if times:
            for name, value in each.sums.items():
                whole[name] = whole.get(name, 0) + times * value
    return whole


def place_of(observation: Observation) -> int:
    """An offset into the reference as written. An insertion goes with the token before it."""
    side, tokens = observation.view.reference, observation.reference
    token = tokens.start if tokens else tokens.start - 1
    return side.origin(side.sources[token][0] if token >= 0 else 0)


def _excerpt(side: Side, tokens: range) -> Excerpt:
    start, end = side.source(tokens)
    text = " ".join(side.given[start:end].split())
    return Excerpt(text, side.origin(start), side.origin(end), side.joined.segment(start))
