"""A result's pairs one by one, made when they are asked for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar, overload

from polywer.scoring.scored import Scored
from polywer.values.sums import row

if TYPE_CHECKING:
    from polywer.measuring.alignment import Aligned
    from polywer.measuring.observations import Finding
    from polywer.scoring.scores import Score
    from polywer.values.segments import Pair


class Utterance:
    """One pair: `utterance["wer"]` is its `Score`."""

    __slots__ = ("index", "scored")

    def __init__(self, scored: Scored, index: int) -> None:
        self.scored = scored
        self.index = index

    @property
    def reference(self) -> str:
        """The reference as it was scored."""
        return self.scored.texts.references[self.index]

    @property
    def hypothesis(self) -> str:
        """The hypothesis as it was scored."""
        return self.scored.texts.hypotheses[self.index]

    @property
    def pair(self) -> Pair:
        """The two texts as they were given, with their id, columns and segments."""
        return self.scored.texts.pairs[self.index]

    @property
    def id(self) -> str | None:
        """The pair's id, if its input has ids."""
        return self.pair.id

    @property
    def primary(self) -> Score:
        """This pair's `Score` in the main metric."""
        return self[self.scored.scorer.main]

    def __getitem__(self, metric: str) -> Score:
        return self.scored.measure(metric).score(row(self.scored.columns[metric], self.index), 1)

    def findings(self, metric: str | None = None, *, worst_first: bool = False) -> list[Finding]:
        """Returns the faults that a metric found, as spans of the two original texts.

        Args:
            metric: one that reports findings, such as "numbers". The default is the main one.
            worst_first: order them by their cost, where the metric has one, not by place.
        """
        measure, batch = self.scored.measure(metric), self.scored.batch(metric)
        if measure.observer is None:
            return []
        found: list[Finding] = measure.part.guard(
            measure.observer.findings, batch, self.index, worst_first
        )
        return found

    def alignment(self, metric: str | None = None) -> list[Aligned]:
        """Returns the aligned tokens in the unit of `metric`, by default the main one."""
        return self.scored.batch(metric).alignment(self.index)

    def __repr__(self) -> str:
        return f"<Utterance {self.reference!r:.60} / {self.hypothesis!r:.60}: {self.primary!r}>"


Item = TypeVar("Item", bound=Utterance, covariant=True)


class Utterances(Sequence[Item]):
    def __init__(self, batches: Sequence[Scored], item_type: type[Item]) -> None:
        self._batches, self._item_type = batches, item_type
        self._starts = [0, *accumulate(len(batch.texts.references) for batch in batches)]

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[index]
        batch = bisect_right(self._starts, index) - 1
        return self._item_type(self._batches[batch], index - self._starts[batch])
