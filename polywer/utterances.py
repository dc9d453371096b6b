"""A result's pairs one by one, made when they are asked for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, overload

from polywer.errors import SettingsError, unknown
from polywer.measuring.batch import Batch
from polywer.measuring.sums import row
from polywer.measuring.texts import Texts

if TYPE_CHECKING:
    from polywer.components import Columns
    from polywer.explanation.forgiven import Forgiven
    from polywer.explanation.pair import PairExplanation
    from polywer.measuring.alignment import Aligned
    from polywer.measuring.observations import Finding
    from polywer.results import Score
    from polywer.scorer import Measure, Scorer
    from polywer.segments import Pair


class Scored(NamedTuple):
    """A batch of pairs, with each metric's sums for each pair."""

    scorer: Scorer
    texts: Texts
    columns: Mapping[str, Columns]


class Utterance:
    """One pair: `utterance["wer"]` is its `Score`."""

    __slots__ = ("_index", "_scored")

    def __init__(self, scored: Scored, index: int) -> None:
        self._scored = scored
        self._index = index

    @property
    def reference(self) -> str:
        """The reference as it was scored."""
        return self._scored.texts.references[self._index]

    @property
    def hypothesis(self) -> str:
        """The hypothesis as it was scored."""
        return self._scored.texts.hypotheses[self._index]

    @property
    def pair(self) -> Pair:
        """The two texts as they were given, with their id, columns and segments."""
        return self._scored.texts.pairs[self._index]

    @property
    def id(self) -> str | None:
        return self.pair.id

    @property
    def primary(self) -> Score:
        return self[self._scored.scorer.main]

    def __getitem__(self, metric: str) -> Score:
        return self._measure(metric).score(row(self._scored.columns[metric], self._index), 1)

    def findings(self, metric: str | None = None) -> list[Finding]:
        """The faults that a metric such as `numbers` found, as spans of the two original texts."""
        scorer, texts, _ = self._scored
        measure = self._measure(metric or scorer.main)
        if measure.observer is None:
            return []
        batch = Batch(scorer.pipeline, texts, measure.unit)
        found: list[Finding] = measure.part.guard(measure.observer.findings, batch, self._index)
        return found

    def alignment(self, metric: str | None = None) -> list[Aligned]:
        """The path in a metric's unit; by default, the main one's."""
        scorer = self._scored.scorer
        unit = self._measure(metric or scorer.main).unit
        return Batch(scorer.pipeline, self._scored.texts, unit).alignment(self._index)

    def forgiven(self, metric: str | None = None) -> list[Forgiven]:
        """The differences that were not counted, as spans of the two original texts."""
        from polywer.reports.listing.marked import Marked

        scorer, texts, _ = self._scored
        unit = self._measure(metric or scorer.main).unit
        return Marked(Batch(scorer.pipeline, texts, unit), self._index).forgiven()

    def explain(self) -> PairExplanation:
        """Each step's effect on both texts, the readings on offer and those that were taken."""
        from polywer.explanation.pair import explain_pair

        scorer, texts, _ = self._scored
        scores = {name: self[name] for name in scorer.measures}
        return explain_pair(scorer.pipeline, self, texts.chosen(self._index), scores)

    def _measure(self, metric: str) -> Measure:
        measures = self._scored.scorer.measures
        if metric not in measures:
            raise SettingsError(unknown("metric", metric, measures))
        return measures[metric]

    def __repr__(self) -> str:
        return f"<Utterance {self.reference!r:.60} / {self.hypothesis!r:.60}: {self.primary!r}>"


class Utterances(Sequence[Utterance]):
    def __init__(self, batches: Sequence[Scored]) -> None:
        self._batches = batches
        self._starts = [0, *accumulate(len(batch.texts.references) for batch in batches)]

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Utterance: ...
    @overload
    def __getitem__(self, index: slice) -> list[Utterance]: ...
    def __getitem__(self, index: int | slice) -> Utterance | list[Utterance]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[index]
        batch = bisect_right(self._starts, index) - 1
        return Utterance(self._batches[batch], index - self._starts[batch])
