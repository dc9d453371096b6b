"""Pairs as they were given and as they are scored."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.normalize.rules import BREAK
from polywer.values.joined import Joined
from polywer.values.references import References
from polywer.values.segments import Pair, Segment

if TYPE_CHECKING:
    from polywer.align import Costs
    from polywer.markup.chosen import Chosen, Resolved
    from polywer.normalize.normalization import Normalization
    from polywer.normalize.trace import Traced

# Seconds of silence between two segments from which they are no longer read as one text.
PAUSE = 2.0


class Prepared(NamedTuple):
    """Pairs as they are scored, and their counts by tokenizer, from another core."""

    references: list[str]
    hypotheses: list[str]
    counts: dict[str, Any]


class Texts:
    """Pairs as they were given, and the two plain texts of each that every metric counts.

    marked: by index, the pairs whose markup or several references were resolved.
    letters: the hypotheses, right but for where their spaces fall. It is all that CER may need.
    """

    __slots__ = (
        "_given",
        "_normalization",
        "_pairs",
        "_spaces_pending",
        "counts",
        "letters",
        "marked",
        "references",
    )

    def __init__(
        self,
        normalization: Normalization,
        references: list[str],
        hypotheses: list[str],
        pairs: Sequence[Pair] | None = None,
        prepared: Prepared | None = None,
    ) -> None:
        self._given = references, hypotheses
        self._normalization = normalization
        if pairs is None and normalization.networks:
            pairs = list(map(_with_markup, references, hypotheses))
        self._pairs = pairs
        self.marked = _resolved(normalization, pairs, references, hypotheses) if pairs else {}
        self.counts: dict[str, Any] = {}
        # Compound matching changes only spaces, so it is put off until something reads them.
        self._spaces_pending = False
        if self.marked:
            references, hypotheses = references.copy(), hypotheses.copy()
            for index in self.marked:
                references[index] = hypotheses[index] = ""
            self.references, self.letters = normalization.chain.prepare(references, hypotheses)
            for index, resolved in self.marked.items():
                self.references[index], self.letters[index] = resolved.scored
        elif prepared:
            self.references, self.letters, self.counts = prepared
        else:
            self._spaces_pending = True
            self.references, self.letters = normalization.chain.prepare_letters(
                references, hypotheses
            )

    @property
    def hypotheses(self) -> list[str]:
        if self._spaces_pending:
            self.letters = self._normalization.chain.join_words(self.references, self.letters)
            self._spaces_pending = False
        return self.letters

    @property
    def costs(self) -> Costs:
        return self._normalization.costs

    @property
    def has_steps(self) -> bool:
        return self._normalization.has_steps

    @property
    def function_steps(self) -> frozenset[str]:
        return self._normalization.function_steps

    def __getstate__(self) -> object:
        """Built steps cannot be pickled. Whoever unpickles this calls `attach`."""
        _ = self.hypotheses
        kept = (name for name in self.__slots__ if name != "_normalization")
        return None, {name: getattr(self, name) for name in kept}

    def attach(self, normalization: Normalization) -> None:
        self._normalization = normalization

    @property
    def pairs(self) -> Sequence[Pair]:
        if self._pairs is None:
            self._pairs = list(map(Pair, *self._given))
        return self._pairs

    def digest(self, needs: Collection[str] = ()) -> References:
        """For a metric that `needs` speakers or times, they are part of the references."""
        references = self._given[0]
        if self._pairs is not None and self.has_steps:
            references = [pair.reference for pair in self._pairs]  # without the marks of breaks
        if self.marked:
            # Braces that were markup make another reference than braces that were text.
            references = [
                f"\0{pair.reference}" if pair.alternations and "{" in pair.reference else text
                for pair, text in zip(self.pairs, references, strict=True)
            ]
            references = [
                "\0\0".join([text, *sorted(pair.other_references)])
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
        texts.attach(self._normalization)
        texts._given = [self._given[0][index]] * times, [self._given[1][index]] * times
        texts._pairs = [self.pairs[index]] * times
        texts.references = [self.references[index]] * times
        texts.letters = [self.hypotheses[index]] * times
        texts.marked = (
            dict.fromkeys(range(times), self.marked[index]) if index in self.marked else {}
        )
        return texts

    def under(self, normalization: Normalization) -> Texts:
        """The same pairs through another normalization."""
        return Texts(normalization, *self._given, self._pairs)

    def for_pair(self, pair: Pair) -> Texts:
        """Another pair through the same normalization."""
        return Texts(self._normalization, *sides_of(self._normalization, [pair]), [pair])

    def chosen(self, index: int) -> list[Chosen]:
        """One pair's two texts as the first step sees them."""
        from polywer.markup.chosen import Chosen

        if index in self.marked:
            return self.marked[index].chosen
        return [Chosen.whole(side[index]) for side in self._given]

    def trace(self, index: int) -> tuple[Traced, Traced]:
        """One pair as it is scored, with the source of each character."""
        from polywer.normalize.trace import trace_pair

        if index in self.marked:
            return self.marked[index].trace(self._normalization.chain)
        return trace_pair(self._normalization.chain, self._given[0][index], self._given[1][index])

    def trace_side(self, index: int, side: int) -> Traced:
        """A pair's reference (0) or hypothesis (1), for a caller that may not need the other."""
        from polywer.normalize.trace import trace, trace_hypothesis

        if index in self.marked:
            return self.trace(index)[side]
        chain, (references, hypotheses) = self._normalization.chain, self._given
        if side and self.hypotheses[index] == self.references[index]:
            # A hypothesis that equals its reference was seldom rewritten, so try to trace it
            # without matching the two again.
            alone = trace(chain, hypotheses[index])
            if alone.text == self.hypotheses[index]:
                return alone
        if side:
            return trace_hypothesis(chain, references[index], hypotheses[index])
        return trace(chain, references[index])


def _labels(segment: Segment, needs: Collection[str]) -> list[object]:
    labels: list[object] = []
    if "speakers" in needs:
        labels.append(segment.speaker)
    if "times" in needs:
        labels += (None if at is None else round(1000 * at) for at in (segment.start, segment.end))
    return labels


def _with_markup(reference: str, hypothesis: str) -> Pair:
    """Bare texts have no format to say whether braces are markup, so the profile decides."""
    segments = [Segment(hypothesis, alternations=True)] if "{" in hypothesis else []
    return Pair(reference, hypothesis, hypothesis_segments=segments, alternations=True)


def _resolved(
    normalization: Normalization,
    pairs: Sequence[Pair],
    references: Sequence[str],
    hypotheses: Sequence[str],
) -> dict[int, Resolved]:
    found = {}
    has_steps = normalization.has_steps
    for index, pair in enumerate(pairs):
        if pair.other_references:
            from polywer.markup.references import resolve_references

            given = replace(pair, reference=references[index], hypothesis=hypotheses[index])
            found[index] = resolve_references(normalization, given)
        elif has_steps and (pair.alternations or normalization.networks or "{" in pair.hypothesis):
            from polywer.markup.alternations import resolve_alternations

            ready = replace(pair, reference=references[index], hypothesis=hypotheses[index])
            if resolved := resolve_alternations(normalization, ready):
                found[index] = resolved
    return found


def sides_of(normalization: Normalization, pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    """The references and the hypotheses, ready to be normalized."""
    references, hypotheses = [pair.reference for pair in pairs], [pair.hypothesis for pair in pairs]
    for index, pair in enumerate(pairs):
        if len(pair.reference_segments) > 1:
            references[index] = _joined(normalization, pair.reference, pair.reference_segments)
        if len(pair.hypothesis_segments) > 1:
            hypotheses[index] = _joined(normalization, pair.hypothesis, pair.hypothesis_segments)
    return references, hypotheses


def _joined(normalization: Normalization, text: str, segments: Sequence[Segment]) -> str:
    """A text of several segments, with a `BREAK` in place of each line feed that is one."""
    if not normalization.has_steps:
        # Where every code point counts, a join between segments must still count as a space.
        return text.replace("\n", " ")
    if not normalization.stops_at_breaks:
        return text
    parts, done = [], 0
    for (before, after), start in zip(pairwise(segments), Joined(segments).starts[1:], strict=True):
        if _is_break(before, after) and not after.attached and text[start - 1 : start] == "\n":
            parts.append(text[done : start - 1])
            done = start
    return BREAK.join([*parts, text[done:]])


def _is_break(before: Segment, after: Segment) -> bool:
    if before.speaker and after.speaker and before.speaker != after.speaker:
        return True
    if before.channel and after.channel and before.channel != after.channel:
        return True
    return before.end is not None and after.start is not None and after.start - before.end >= PAUSE
