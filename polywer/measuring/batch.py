"""Pairs after normalization, as a metric sees them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.align import Split, align, count
from polywer.provenance.references import References
from polywer.segments import Pair, Segment

if TYPE_CHECKING:
    from polywer.components import Columns
    from polywer.markup.alternations import Chosen, Settled
    from polywer.measuring.alignment import Aligned
    from polywer.measuring.pair_view import PairView
    from polywer.normalize.trace import Traced
    from polywer.pipeline import Pipeline, Unit

OPERATIONS = {"hits": "C", "substitutions": "S", "deletions": "D", "insertions": "I"}


class Prepared(NamedTuple):
    """Pairs as they are scored, and their counts by tokenizer, from another core."""

    references: list[str]
    hypotheses: list[str]
    counts: dict[str, Any]


class Texts:
    """Pairs as they were given, and the two plain texts of each that every metric counts.

    marked: by index, the pairs whose markup was settled.
    """

    __slots__ = ("_given", "_pairs", "counts", "hypotheses", "marked", "references")

    def __init__(
        self,
        pipeline: Pipeline,
        references: list[str],
        hypotheses: list[str],
        pairs: Sequence[Pair] | None = None,
        prepared: Prepared | None = None,
    ) -> None:
        self._given = references, hypotheses
        if pairs is None and pipeline.networks:
            pairs = list(map(_with_markup, references, hypotheses))
        self._pairs = pairs
        self.marked = _settled(pipeline, pairs) if pairs and pipeline.steps else {}
        if prepared and not self.marked:
            self.references, self.hypotheses, self.counts = prepared
            return
        self.counts = {}
        if self.marked:
            references, hypotheses = references.copy(), hypotheses.copy()
            for index in self.marked:
                references[index] = hypotheses[index] = ""
        self.references, self.hypotheses = pipeline.chain.settle(references, hypotheses)
        for index, settled in self.marked.items():
            self.references[index], self.hypotheses[index] = settled.scored

    @property
    def pairs(self) -> Sequence[Pair]:
        if self._pairs is None:
            self._pairs = list(map(Pair, *self._given))
        return self._pairs

    def digest(self, needs: Collection[str] = ()) -> References:
        """For a metric that `needs` speakers or times, they are part of the references."""
        references = self._given[0]
        if self.marked:
            # Braces that were markup make another reference than braces that were text.
            references = [
                f"\0{pair.reference}" if pair.alternations and "{" in pair.reference else text
                for pair, text in zip(self.pairs, references, strict=True)
            ]
        if needs:
            references = [
                f"{text}\0{[_labels(each, needs) for each in pair.reference_segments]!a}"
                for pair, text in zip(self.pairs, references, strict=True)
            ]
        return References(references)

    def repeated(self, index: int, times: int) -> Texts:
        """One pair, several times over."""
        texts = copy(self)
        texts._given = [self._given[0][index]] * times, [self._given[1][index]] * times
        texts._pairs = [self.pairs[index]] * times
        texts.references = [self.references[index]] * times
        texts.hypotheses = [self.hypotheses[index]] * times
        texts.marked = (
            dict.fromkeys(range(times), self.marked[index]) if index in self.marked else {}
        )
        return texts

    def under(self, pipeline: Pipeline) -> Texts:
        """The same pairs through another pipeline."""
        return Texts(pipeline, *self._given, self._pairs)

    def chosen(self, index: int) -> list[Chosen]:
        """One pair's two texts as the first step sees them."""
        from polywer.markup.alternations import Chosen

        if index in self.marked:
            return self.marked[index].chosen
        return [Chosen.whole(side[index]) for side in self._given]

    def trace(self, pipeline: Pipeline, index: int) -> tuple[Traced, Traced]:
        """One pair as it is scored, with the source of each character."""
        from polywer.normalize.trace import trace_pair

        if index in self.marked:
            return self.marked[index].trace(pipeline.chain)
        return trace_pair(pipeline.chain, self._given[0][index], self._given[1][index])


def _labels(segment: Segment, needs: Collection[str]) -> list[object]:
    times = [time if time is None else round(1000 * time) for time in (segment.start, segment.end)]
    return [*[segment.speaker] * ("speakers" in needs), *times * ("times" in needs)]


def _with_markup(reference: str, hypothesis: str) -> Pair:
    """Bare texts have no format to say whether braces are markup, so the profile decides."""
    segments = [Segment(hypothesis, alternations=True)] if "{" in hypothesis else []
    return Pair(reference, hypothesis, hypothesis_segments=segments, alternations=True)


def _settled(pipeline: Pipeline, pairs: Sequence[Pair]) -> dict[int, Settled]:
    found = {}
    for index, pair in enumerate(pairs):
        if pair.alternations or pipeline.networks or "{" in pair.hypothesis:
            from polywer.markup.alternations import settle

            if settled := settle(pipeline, pair):
                found[index] = settled
    return found


class Batch:
    """Texts in one unit. Nothing is aligned or traced until a metric asks for it."""

    __slots__ = ("_counts", "pipeline", "texts", "unit")

    def __init__(self, pipeline: Pipeline, texts: Texts, unit: Unit) -> None:
        self.pipeline = pipeline
        self.texts = texts
        self.unit = unit
        self._counts: Columns | None = texts.counts.get(unit.name) if texts.counts else None

    def __len__(self) -> int:
        return len(self.texts.references)

    def counts(self) -> Columns:
        """Each pair's hits, substitutions, deletions and insertions."""
        if self._counts is None:
            unit, texts, costs = self.unit, self.texts, self.pipeline.costs
            if unit.split is None:
                sides = unit.tokenize(texts.references), unit.tokenize(texts.hypotheses)
                counts = count(*sides, None, costs)
            else:
                counts = count(texts.references, texts.hypotheses, unit.split, costs)
            for index in texts.marked:
                if path := self._known_path(index):
                    for name, operation in OPERATIONS.items():
                        counts[name][index] = path.count(operation)
            self._counts = counts
        return self._counts

    def traced(self, index: int, side: int) -> Traced:
        """A pair's reference (0) or hypothesis (1), for a caller that may not need the other."""
        from polywer.normalize.trace import trace, trace_hypothesis

        if index in self.texts.marked:
            return self.texts.trace(self.pipeline, index)[side]
        pair, chain = self.texts.pairs[index], self.pipeline.chain
        if side:
            return trace_hypothesis(chain, pair.reference, pair.hypothesis)
        return trace(chain, pair.reference)

    def alignment(self, index: int) -> list[Aligned]:
        """One pair's path, with each token's source span, steps and segment."""
        from polywer.measuring.alignment import locate, pair_up

        pair = self.texts.pairs[index]
        left, right = self.texts.trace(self.pipeline, index)
        reference, hypothesis = self.unit.tokenize([left.text, right.text])
        return pair_up(
            self.operations(index, reference, hypothesis),
            locate(left, reference, pair.reference_segments),
            locate(right, hypothesis, pair.hypothesis_segments),
        )

    def view(self, index: int) -> PairView:
        """One pair, as a metric's `observe` function is given it."""
        from polywer.measuring.pair_view import PairView

        return PairView(self, index)

    def operations(self, index: int, reference: list[str], hypothesis: list[str]) -> str:
        """The letters of one pair's path, given its tokens."""
        return self._known_path(index) or align(reference, hypothesis, None, self.pipeline.costs)

    def _known_path(self, index: int) -> str | None:
        settled = self.texts.marked.get(index)
        return settled.path if settled and self.unit.split is Split.WORDS else None
