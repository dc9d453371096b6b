"""Pairs after normalization, as a metric sees them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from polywer.align import align, count
from polywer.references import References
from polywer.segments import Pair

if TYPE_CHECKING:
    from polywer.alignment import Aligned
    from polywer.components import Columns
    from polywer.pipeline import Pipeline, Unit


class Texts:
    """Pairs as they were given, and the two plain texts of each that every metric counts."""

    __slots__ = ("_given", "_pairs", "hypotheses", "references")

    def __init__(
        self,
        pipeline: Pipeline,
        references: list[str],
        hypotheses: list[str],
        pairs: Sequence[Pair] | None = None,
    ) -> None:
        self._given = references, hypotheses
        self._pairs = pairs
        self.references, self.hypotheses = pipeline.chain.settle(references, hypotheses)

    @property
    def pairs(self) -> Sequence[Pair]:
        if self._pairs is None:
            self._pairs = list(map(Pair, *self._given))
        return self._pairs

    def digest(self) -> References:
        return References(self._given[0])


class Batch:
    """Texts in one unit. Nothing is aligned or traced until a metric asks for it."""

    __slots__ = ("_counts", "pipeline", "texts", "unit")

    def __init__(self, pipeline: Pipeline, texts: Texts, unit: Unit) -> None:
        self.pipeline = pipeline
        self.texts = texts
        self.unit = unit
        self._counts: Columns | None = None

    def __len__(self) -> int:
        return len(self.texts.references)

    def counts(self) -> Columns:
        """Each pair's hits, substitutions, deletions and insertions."""
        if self._counts is None:
            unit, texts, costs = self.unit, self.texts, self.pipeline.costs
            if unit.split is None:
                sides = unit.tokenize(texts.references), unit.tokenize(texts.hypotheses)
                self._counts = count(*sides, None, costs)
            else:
                self._counts = count(texts.references, texts.hypotheses, unit.split, costs)
        return self._counts

    def alignment(self, index: int) -> list[Aligned]:
        """One pair's path, with each token's source span, steps and segment."""
        from polywer.alignment import locate, pair_up
        from polywer.normalize.trace import trace_pair

        pair = self.texts.pairs[index]
        left, right = trace_pair(self.pipeline.chain, pair.reference, pair.hypothesis)
        reference, hypothesis = self.unit.tokenize([left.text, right.text])
        return pair_up(
            align(reference, hypothesis, None, self.pipeline.costs),
            locate(left, reference, pair.reference_segments),
            locate(right, hypothesis, pair.hypothesis_segments),
        )
