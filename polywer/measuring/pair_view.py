"""One pair as a metric observes it. Each part is worked out when it is first asked for."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from polywer.errors import InputError
from polywer.measuring.batch import Batch
from polywer.measuring.grouping import Group, group_errors
from polywer.values.joined import Joined, join

if TYPE_CHECKING:
    from polywer.values.segments import Segment

_RUN = re.compile("[CS]+|D+|I+")
_FIELDS = {"speakers": "speaker", "times": "start", "end times": "end"}
_REMEDIES = {
    "speakers": "stm, SegLST or nlp, subtitles with voices, or a table with a speaker column",
    "times": "subtitles, ctm, stm or SegLST, or a table with start and end columns",
}


class Side:
    """The reference or the hypothesis of a pair.

    given: the text as it was written. `sources` are offsets into it.
    text: the text as it is scored. `places` are offsets into it.
    whole: the side that this one's segments were taken from, if it is a part of another.
    """

    def __init__(self, batch: Batch, index: int, role: str, whole: Side | None) -> None:
        self._batch, self._index = batch, index
        self.role, self.whole = role, whole
        texts, pair = batch.texts, batch.texts.pairs[index]
        self.given, self.text, self.segments = (
            (pair.reference, texts.references[index], pair.reference_segments)
            if role == "reference"
            else (pair.hypothesis, texts.hypotheses[index], pair.hypothesis_segments)
        )

    @cached_property
    def tokens(self) -> list[str]:
        return self._batch.unit.tokenize([self.text])[0]

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        return self._batch.unit.places(self.text, self.tokens)

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        return list(zip(*self._edges, strict=True))

    @cached_property
    def sources(self) -> list[tuple[int, int]]:
        """Tokens that one edit made, such as the words of 25, share a source."""
        traced = self._batch.texts.trace_side(self._index, self.role == "hypothesis")
        return list(zip(*self._batch.unit.sources(traced, self.tokens), strict=True))

    def covering(self, start: int, end: int) -> range:
        """The tokens that a span of `text` touches."""
        starts, ends = self._edges
        first = bisect_right(ends, start)
        return range(first, bisect_left(starts, end, first))

    def scored(self, tokens: range) -> str:
        starts, ends = self._edges
        return self.text[starts[tokens[0]] : ends[tokens[-1]]] if tokens else ""

    def written(self, tokens: range) -> str:
        start, end = self.source(tokens)
        return self.given[start:end]

    def source(self, tokens: range) -> tuple[int, int]:
        """The span of `given` behind some tokens. With none, it is the end of the one before."""
        if tokens:
            return self.sources[tokens[0]][0], self.sources[tokens[-1]][1]
        end = self.sources[tokens.start - 1][1] if tokens.start else 0
        return end, end

    def gap(self, token: int) -> str:
        """What was written between a token and the one before it, or after the last."""
        start = self.sources[token - 1][1] if token else 0
        return self.given[start : self.sources[token][0] if token < len(self.sources) else None]

    @cached_property
    def joined(self) -> Joined:
        """Where the segments lie in `given`."""
        return Joined(self.segments)

    def origin(self, offset: int) -> int:
        """An offset into `given`, as one into the text of the pair that was scored."""
        if self.whole is None or not self.segments:
            return offset
        index = self.joined.index(offset)
        start = self.whole._starts_by_identity[id(self.segments[index])]
        return self.whole.origin(start + offset - self.joined.starts[index])

    @cached_property
    def _starts_by_identity(self) -> dict[int, int]:
        return dict(zip(map(id, self.segments), self.joined.starts, strict=True))

    def require(self, need: str, metric: str, *, throughout: bool = True) -> None:
        """Raises `InputError` unless the words have "speakers", "times" or "end times"."""
        worded = [segment for segment in self.segments if segment.text.strip()]
        bare = [segment for segment in worded if getattr(segment, _FIELDS[need]) is None]
        some = len(bare) < len(worded)
        if not self.given.strip() or (some and not (bare and throughout)):
            return
        place = (bare[0].file if bare else None) or f"the {self.role}"
        if some:
            line = f", line {bare[0].line}" if bare[0].line else ""
            raise InputError(
                f"{place}{line}: {metric} needs {need} throughout, and {bare[0].text[:40]!r} has "
                "none. Fill them in."
            )
        raise InputError(
            f"{metric} needs {need} on both sides, and {place} has none. Give "
            f"{_REMEDIES[need.split()[-1]]}."
        )


class PairView:
    """A pair's two sides in a metric's unit, and the path between them."""

    def __init__(self, batch: Batch, index: int, whole: PairView | None = None) -> None:
        self._batch, self._index = batch, index
        self.pair = batch.texts.pairs[index]
        ours, theirs = (whole.reference, whole.hypothesis) if whole else (None, None)
        self.reference: Side = Side(batch, index, "reference", ours)
        self.hypothesis: Side = Side(batch, index, "hypothesis", theirs)

    @cached_property
    def path(self) -> str:
        """A letter for each step: C (a hit), S, D or I."""
        return self._batch.operations(self._index, self.reference.tokens, self.hypothesis.tokens)

    @cached_property
    def groups(self) -> list[Group]:
        """The path's wrong tokens, grouped by spelling: "metformin" with "met forming"."""
        return group_errors(self.path, self.reference.tokens, self.hypothesis.tokens)

    def heard_as(self, tokens: range) -> range:
        """The hypothesis's tokens for one or more of the reference's, going by `groups`."""
        return range(self._heard_as(tokens[0]).start, self._heard_as(tokens[-1]).stop)

    def _heard_as(self, token: int) -> range:
        after = bisect_right(self.groups, token, key=lambda group: group.reference.start)
        ours, theirs = self.groups[after - 1] if after else (range(0), range(0))
        if token in ours:
            return theirs
        # Only hits lie between the last group and this token.
        hit = theirs.stop + token - ours.stop
        return range(hit, hit + 1)

    def steps(self, path: str | None = None) -> Iterator[tuple[str, range, range]]:
        """Each step of the path, with its one token or none on each side."""
        left = right = 0
        for operation in self.path if path is None else path:
            reference = range(left, left := left + (operation != "I"))
            yield operation, reference, range(right, right := right + (operation != "D"))

    def partners(self, path: str | None = None) -> dict[int, int]:
        """For each reference token that is a hit or a substitution, the hypothesis's token."""
        found: dict[int, int] = {}
        left = right = 0
        for run in _RUN.findall(self.path if path is None else path):
            reference = range(left, left := left + len(run) * (run[0] != "I"))
            hypothesis = range(right, right := right + len(run) * (run[0] != "D"))
            found.update(zip(reference, hypothesis, strict=False))
        return found

    def tokens_of(self, stretches: Sequence[Sequence[Segment]]) -> list[list[str]]:
        """The tokens of each of several stretches of segments, in their default reading."""
        pairs = [join(None, segments, []) for segments in stretches]
        return self._batch.unit.tokenize(
            [self._batch.texts.for_pair(pair).references[0] for pair in pairs]
        )

    def part(self, reference: Sequence[Segment], hypothesis: Sequence[Segment]) -> PairView:
        """Some of each side's segments, such as one speaker's, normalized and aligned anew."""
        texts = self._batch.texts.for_pair(join(self.pair.id, reference, hypothesis))
        return PairView(Batch(texts, self._batch.unit), 0, self)
