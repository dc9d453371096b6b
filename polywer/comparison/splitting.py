"""Divides a document's sums among stretches of its reference: blocks, or turns.

The document is aligned whole, and its path is cut. So the pieces add up to the document's score.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.comparison.labels import segment_label
from polywer.comparison.rates import Floats
from polywer.comparison.sample import Parts, Sample, as_array
from polywer.errors import InputError
from polywer.explanation.pieces import reference_length
from polywer.measuring.alignment import Aligned
from polywer.measuring.batch import OPERATIONS, Batch
from polywer.measuring.observations import Observer, place_of
from polywer.measuring.pair_view import PairView
from polywer.values.segments import Pair
from polywer.values.sums import Columns, Rows, Sums, added

# Enough to estimate a variance, and few enough that a bad stretch of audio stays in one block.
BLOCKS = 30
BLOCKS_A_DOCUMENT = 5
# A short text gets fewer blocks, to keep them this long, and only then shorter ones.
GOOD_BLOCK = 250
FEW_BLOCKS = 12
SHORTEST_BLOCK = 25

_Integers: TypeAlias = NDArray[np.int_]


class _Pieces(Batch):
    """One pair of a batch, shown to a metric as several, each with a stretch of the path."""

    def __init__(self, whole: Batch, index: int, path: str, cuts: Sequence[int]) -> None:
        self._stretches = [slice(*ends) for ends in pairwise([0, *cuts, len(path)])]
        # Tokens keep their offsets into the whole texts.
        texts = whole.texts.repeated(index, len(self._stretches))
        super().__init__(texts, whole.unit)
        self._whole, self._index, self._path = whole, index, path
        self._aligned: list[Aligned] | None = None

    def counts(self) -> Columns:
        paths = [self._path[stretch] for stretch in self._stretches]
        return {name: [path.count(step) for path in paths] for name, step in OPERATIONS.items()}

    def alignment(self, index: int) -> list[Aligned]:
        if self._aligned is None:
            self._aligned = self._whole.alignment(self._index)
        return self._aligned[self._stretches[index]]


# Given a row, and a system's batch and index for it: the path, and the piece of each reference
# token in order.
_Cut: TypeAlias = Callable[[int, Batch, int], tuple[str, _Integers]]


def block_counts(sample: Sample) -> list[int]:
    """How many blocks each pair is cut into."""
    texts = [utterance.reference for utterance in sample.utterances[0]]
    lengths = [len(tokens) for tokens in sample.scorer.pipeline.unit("main").tokenize(texts)]
    fewest = BLOCKS_A_DOCUMENT * len(texts)
    short, long = (sum(lengths) // max(count, fewest) for count in (BLOCKS, FEW_BLOCKS))
    size = max(short, min(long, GOOD_BLOCK), SHORTEST_BLOCK)
    return [max(length // size, 1) for length in lengths]


def blocks(sample: Sample, counts: Sequence[int]) -> Parts:
    def cut(row: int, batch: Batch, index: int) -> tuple[str, _Integers]:
        texts = [batch.texts.references[index], batch.texts.hypotheses[index]]
        reference, hypothesis = batch.unit.tokenize(texts)
        path = batch.operations(index, reference, hypothesis)
        length = reference_length(path)
        return path, np.arange(length) * counts[row] // max(length, 1)

    return _divide(sample, "block", counts, cut)


def turns(sample: Sample, column: str) -> tuple[Parts, list[str | None]]:
    """The runs of reference segments that have one value in a column, and those values."""

    def runs(pair: Pair) -> list[tuple[str | None, list[int]]]:
        grouped = groupby(pair.reference_segments, lambda segment: segment_label(segment, column))
        return [(label, list(map(id, run))) for label, run in grouped] or [(None, [])]

    labels = [[label for label, _ in runs(pair)] for pair in sample.pairs[0]]

    def cut(row: int, batch: Batch, index: int) -> tuple[str, _Integers]:
        own = runs(batch.texts.pairs[index])
        if [label for label, _ in own] != labels[row]:
            raise InputError(
                f"{sample.test_set}: the systems disagree on the {column} in "
                f"{sample.parts.names[row]!r}. Score them against one reference."
            )
        turn_of = {segment: turn for turn, (_, run) in enumerate(own) for segment in run}
        path = batch.alignment(index)
        owners = [turn_of.get(id(step.reference.segment), 0) for step in path if step.reference]
        return "".join(step.operation for step in path), np.array(owners, dtype=int)

    parts = _divide(sample, "turn", list(map(len, labels)), cut)
    return parts, [label for own in labels for label in own]


def _divide(sample: Sample, kind: str, counts: Sequence[int], cut: _Cut) -> Parts:
    names = [
        f"{name}#{piece + 1}"
        for name, count in zip(sample.parts.names, counts, strict=True)
        for piece in range(count)
    ]
    sums = {}
    for metric, whole in sample.parts.sums.items():
        rows = [
            _pieces_of(sample, metric, row, count, cut) if count > 1 else whole[row : row + 1]
            for row, count in enumerate(counts)
        ]
        # A metric that reads more than the path, or judges a pair as a whole, does not add up.
        if np.allclose([pieces.sum(axis=0) for pieces in rows], whole, rtol=1e-9):
            sums[metric] = np.concatenate(rows)
    return Parts(kind, names, sums)


def _pieces_of(sample: Sample, metric: str, row: int, count: int, cut: _Cut) -> Floats:
    by_system = []
    for utterances in sample.utterances:
        scored, index = utterances[row].scored, utterances[row].index
        measure = scored.scorer.measures[metric]
        batch = scored.batch(metric)
        path, owners = cut(row, batch, index)
        firsts = owners.searchsorted(np.arange(1, count))
        if measure.observer:
            columns = measure.part.guard(_observed, measure.observer, batch, index, firsts.tolist())
        else:
            # An insertion goes with the reference token before it.
            steps = np.flatnonzero(np.frombuffer(path.encode(), np.uint8) != ord("I"))
            pieces = _Pieces(batch, index, path, np.append(steps, len(path))[firsts].tolist())
            counted = measure.columns is Batch.counts
            columns = pieces.counts() if counted else measure.part.guard(measure.columns, pieces)
        by_system.append(as_array(columns, sample.rate_functions[metric].names, count))
    return np.stack(by_system, axis=1)


def _observed(observer: Observer, batch: Batch, index: int, firsts: Sequence[int]) -> Rows:
    """Each observation goes to the piece that it starts in. `firsts` are the pieces' tokens."""
    reference = PairView(batch, index).reference
    starts = [*(start for start, _ in reference.sources), len(reference.given) + 1]
    cuts = [starts[token] for token in firsts]
    pieces: list[list[Sums]] = [[] for _ in range(len(cuts) + 1)]
    for observation in observer.observations(batch, index):
        pieces[bisect_right(cuts, place_of(observation))].append(observation.sums)
    return Rows(map(added, pieces))
