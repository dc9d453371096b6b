"""Pairs as they were given and as they are scored."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.provenance.references import References
from polywer.segments import Pair, Segment

if TYPE_CHECKING:
    from polywer.markup.alternations import Chosen, Settled
    from polywer.normalize.chain import Chain
    from polywer.normalize.trace import Traced
    from polywer.pipeline import Pipeline


class Prepared(NamedTuple):
    """Pairs as they are scored, and their counts by tokenizer, from another core."""

    references: list[str]
    hypotheses: list[str]
    counts: dict[str, Any]


class Texts:
    """Pairs as they were given, and the two plain texts of each that every metric counts.

    marked: by index, the pairs whose markup was settled.
    letters: the hypotheses, right but for where their spaces fall. It is all that CER may need.
    """

    __slots__ = ("_chain", "_given", "_pairs", "counts", "letters", "marked", "references")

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
        self.counts: dict[str, Any] = {}
        # The chain that has still to settle the spaces.
        self._chain: Chain | None = None
        if self.marked:
            references, hypotheses = references.copy(), hypotheses.copy()
            for index in self.marked:
                references[index] = hypotheses[index] = ""
            self.references, self.letters = pipeline.chain.settle(references, hypotheses)
            for index, settled in self.marked.items():
                self.references[index], self.letters[index] = settled.scored
        elif prepared:
            self.references, self.letters, self.counts = prepared
        else:
            self._chain = pipeline.chain
            self.references, self.letters = self._chain.settle_readings(references, hypotheses)

    @property
    def hypotheses(self) -> list[str]:
        letters, chain = self.letters, self._chain
        if chain is not None:
            self.letters, self._chain = chain.settle_spaces(self.references, letters), None
        return self.letters

    def __getstate__(self) -> object:
        _ = self.hypotheses  # a chain cannot be pickled
        return super().__getstate__()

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
        texts.letters = [self.hypotheses[index]] * times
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


def sides_of(pipeline: Pipeline, pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    """The references and the hypotheses, as the pipeline is to be given them."""
    references, hypotheses = [pair.reference for pair in pairs], [pair.hypothesis for pair in pairs]
    if not pipeline.steps:
        # Where every code point counts, a join between segments must still count as a space.
        for index, pair in enumerate(pairs):
            if len(pair.reference_segments) > 1:
                references[index] = pair.reference.replace("\n", " ")
            if len(pair.hypothesis_segments) > 1:
                hypotheses[index] = pair.hypothesis.replace("\n", " ")
    return references, hypotheses
