"""One system's version of each passage of a pair, with its marks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.original import Snippet, error_time
from polywer.explanation.pieces import errors_in, is_wrong, kind_of, merge
from polywer.listing.dropped import dropped_in
from polywer.listing.grouping import ErrorKey, error_keys, shown_together
from polywer.listing.hallucinations import hallucinations_in
from polywer.listing.projection import Projection
from polywer.measuring.spans import Piece
from polywer.output.formatting import time_span
from polywer.output.html.cutting import word_start
from polywer.output.html.stats import Flagged

REFERENCE, HYPOTHESIS = 0, 1


@dataclass(slots=True)
class PassageVersion:
    """What was written in one passage. The offsets in its lists count from the passage's start.

    marks: S, D or I; the start and end on each side; the time; the frequent errors that it is an
        occurrence of; and the scored tokens, if they look unlike the written ones.
    forgiven: a step, and the start and end on each side.
    findings: a metric; the start and end on each side; the time; its label; and the two texts.
    flags: a kind, a label, a side, the start and end there, and any terms that moved.
    """

    hypothesis: str
    length: int
    errors: int = 0
    marks: list[list[Any]] = field(default_factory=list)
    forgiven: list[list[Any]] = field(default_factory=list)
    findings: list[list[Any]] = field(default_factory=list)
    flags: list[list[Any]] = field(default_factory=list)

    def data(self, results: list[int]) -> list[Any]:
        """`results` are the numbers of those that share it."""
        marks = self.marks, self.forgiven, self.findings, self.flags
        return [results, self.hypothesis, self.errors, self.length, *marks]


class PairVersion:
    """A pair as one or more systems wrote it, cut where the reference's passages start.

    first_number: the number that its first passage has on the page.
    forgiving_steps: the step behind each forgiven difference.
    errors: each one as the tables of frequent errors count it.
    """

    def __init__(self, aligned: AlignedPair, starts: Sequence[int], first_number: int) -> None:
        self.aligned, self._first_number = aligned, first_number
        self.forgiving_steps: list[str] = []
        self.errors: list[ErrorKey] = []
        self.flagged: list[Flagged] = []
        reference, hypothesis = aligned.reference, aligned.hypothesis
        cuts = list(_cuts(aligned, starts[1:]))
        self._steps = [0, *(step for step, _ in cuts), len(aligned.path)]
        self._edges = (
            [*starts, len(reference.text)],
            [0, *(offset for _, offset in cuts), len(hypothesis.text)],
        )
        tokens = [bisect_left(reference.starts, start) for start in starts]
        self.passages = [
            PassageVersion(hypothesis.text[start:end], last - first)
            for (start, end), (first, last) in zip(
                pairwise(self._edges[HYPOTHESIS]),
                pairwise([*tokens, len(reference.tokens)]),
                strict=True,
            )
        ]
        self._add_forgiven()

    def hypothesis_start(self, passage: int) -> int:
        return self._edges[HYPOTHESIS][passage]

    def add_errors(self) -> None:
        """Marks the errors of the path, and flags hallucinations and dropped speech."""
        aligned = self.aligned
        if not aligned.wrong_runs:
            return
        for version, (first, last) in zip(self.passages, pairwise(self._steps), strict=True):
            version.errors = errors_in(aligned.path[first:last])
        for run in aligned.wrong_runs:
            for pieces in shown_together(aligned, run):
                if is_wrong(pieces[0]):
                    self._mark(pieces)
        for reason, _, _, heard in hallucinations_in(aligned):
            self._flag_throughout("hallucination", reason, HYPOTHESIS, heard, heard.time)
        for reason, _, _, said, start_time, end_time in dropped_in(aligned):
            label = ", ".join(filter(None, [reason, time_span(start_time, end_time)]))
            self._flag_throughout("dropped", label, REFERENCE, said, start_time)

    def add_findings(self, metric: str, as_errors: bool) -> None:
        """`as_errors` counts them as the passages' errors, for a metric that aligns on its own."""
        for label, ours, theirs in self.aligned.utterance.findings(metric):
            side, start = (REFERENCE, ours.start) if ours.text else (HYPOTHESIS, theirs.start)
            at = self._passage(side, start)
            offsets = self._offsets(at, ours.start, ours.end, theirs.start, theirs.end)
            time = self._time(ours.start, theirs.start, not theirs.text)
            version = self.passages[at]
            version.findings.append([metric, *offsets, time, label, ours.text, theirs.text])
            if as_errors:
                version.errors += 1

    def _flag_throughout(
        self, kind: str, label: str, side: int, snippet: Snippet, time: float | None
    ) -> None:
        """Flags a span in every passage that it reaches."""
        start, end = snippet.start, snippet.end
        starts = (self.aligned.reference, self.aligned.hypothesis)[side].starts
        size = bisect_left(starts, end) - bisect_left(starts, start)
        number = self._first_number + self._passage(side, start)
        self.flagged.append(Flagged(kind, label, size, number, time))
        for at in self._reached(side, start, end):
            self.passages[at].flags.append([kind, label, side, *self._span(side, at, start, end)])

    def flag(self, kind: str, label: str, snippet: Snippet, terms: Sequence[str] = ()) -> int:
        """Flags a span of the reference in the passage that it starts in, and gives its number."""
        at = self._reached(REFERENCE, snippet.start, snippet.end)[0]
        span = self._span(REFERENCE, at, snippet.start, snippet.end)
        self.passages[at].flags.append([kind, label, REFERENCE, *span, *terms])
        return self._first_number + at

    def _mark(self, pieces: Sequence[Piece]) -> None:
        """Marks one run of errors in every passage that it reaches."""
        whole = merge(pieces)
        kind, span, heard = kind_of(whole), whole.reference_span, whole.hypothesis_span
        keys: dict[int, list[tuple[str, str]]] = {}
        for piece in pieces:
            found = list(error_keys(self.aligned, piece))
            self.errors += found
            at = self._reached(REFERENCE, piece.reference_start, piece.reference_end)[0]
            keys.setdefault(at, []).extend(key[1:] for key in found)
        scored = self.aligned.scored_if_unclear(whole) if len(pieces) == 1 else None
        for at in self._reached(REFERENCE, *span):
            time = self._time(max(span[0], self._edges[REFERENCE][at]), heard[0], kind == "D")
            offsets = self._offsets(at, *span, *heard)
            self.passages[at].marks.append(
                [kind, *offsets, time, keys.get(at, []), *(scored or ())]
            )

    def _add_forgiven(self) -> None:
        """Neighbouring words share a mark, or a reference in capitals would have one on each."""
        reference, hypothesis = self.aligned.reference.text, self.aligned.hypothesis.text
        starts = set(self._edges[REFERENCE])
        marks: list[list[Any]] = []
        last: list[Any] = []
        for step, (left, left_end, ours), (right, right_end, theirs) in self.aligned.forgiven():
            self.forgiving_steps.append(step)
            two_sided = ours and theirs
            if (
                last
                and two_sided
                and last[0] == step
                and reference[last[2] : left] == " " == hypothesis[last[4] : right]
                and left not in starts
            ):
                last[2], last[4] = left_end, right_end
            else:
                marks.append([step, left, left_end, right, right_end])
                last = marks[-1] if two_sided else []
        for step, left, left_end, right, right_end in marks:
            at = self._passage(*((REFERENCE, left) if left < left_end else (HYPOTHESIS, right)))
            offsets = self._offsets(at, left, left_end, right, right_end)
            self.passages[at].forgiven.append([step, *offsets])

    def _passage(self, side: int, offset: int) -> int:
        return bisect_right(self._edges[side], offset, 1, len(self.passages)) - 1

    def _reached(self, side: int, start: int, end: int) -> range:
        """The passages that a span lies in. An empty one goes with the word before it."""
        if len(self.passages) == 1:
            return range(1)
        return range(self._passage(side, min(start, end - 1)), self._passage(side, end - 1) + 1)

    def _span(self, side: int, passage: int, start: int, end: int) -> tuple[int, int]:
        """Offsets into a whole text as offsets into one passage, cut off at its ends."""
        low, high = self._edges[side][passage : passage + 2]
        return min(max(start, low), high) - low, min(max(end, low), high) - low

    def _offsets(self, passage: int, *offsets: int) -> tuple[int, ...]:
        if len(self.passages) == 1:
            return offsets
        ours = self._span(REFERENCE, passage, *offsets[:2])
        return ours + self._span(HYPOTHESIS, passage, *offsets[2:])

    def _time(self, reference: int, hypothesis: int, deleted: bool) -> float | None:
        ours = self.aligned.reference.segment(reference)
        theirs = self.aligned.hypothesis.segment(hypothesis)
        return error_time(ours.start, theirs.start, deleted)


def _cuts(aligned: AlignedPair, offsets: Sequence[int]) -> Iterator[tuple[int, int]]:
    """For each offset into the reference, the step of the path and the hypothesis's offset."""
    if not offsets:
        return
    side, projection = aligned.hypothesis, Projection(aligned)
    for offset in offsets:
        token = projection.next_token(offset)
        end = side.ends[token - 1] if token else 0
        start = max(side.starts[token], end) if token < len(side.starts) else len(side.text)
        yield projection.next_step(offset), word_start(side.text, end, start)
