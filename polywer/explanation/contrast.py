"""The errors that a user's own normalizer hides, and those that it charges, against the default."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.explanation.aligned import AlignedPair, aligned_pairs
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.measuring.spans import Piece
from polywer.pipeline.custom import CUSTOM
from polywer.scoring.scorer import Scorer
from polywer.scoring.scores import Score
from polywer.values.segments import Pair


class Disputed(NamedTuple):
    """Two spans as they were written, that only one of two profiles counts as an error."""

    reference: str
    hypothesis: str
    times: int


class Contrast(NamedTuple):
    """Some pairs under `profile`, where they get `score`.

    hidden: how many places are errors only there. `most_hidden` are the most frequent.
    charged: how many are errors only under the user's normalizer, with `most_charged`.
    """

    profile: str
    score: Score
    hidden: int
    most_hidden: list[Disputed]
    charged: int
    most_charged: list[Disputed]


def contrast(scorer: Scorer, pairs: Sequence[Pair], top: int) -> Contrast | None:
    """In the scorer's main metric. None unless it has a user's normalizer."""
    if scorer.profile != CUSTOM:
        return None
    ours = scorer.score_pairs(pairs)
    theirs = scorer.with_profile(DEFAULT_PROFILE, scorer.main).score_pairs(pairs)
    hidden: Counter[tuple[str, str]] = Counter()
    charged: Counter[tuple[str, str]] = Counter()
    for own, default in zip(aligned_pairs(ours), aligned_pairs(theirs), strict=True):
        hidden.update(_only_in(default, own))
        charged.update(_only_in(own, default))

    def most(counts: Counter[tuple[str, str]]) -> list[Disputed]:
        return [Disputed(*texts, times) for texts, times in counts.most_common(top)]

    totals = hidden.total(), most(hidden), charged.total(), most(charged)
    return Contrast(DEFAULT_PROFILE, theirs.primary, *totals)


def _only_in(one: AlignedPair, other: AlignedPair) -> Iterator[tuple[str, str]]:
    """The runs of errors in `one` that overlap none in `other`, on either side."""
    theirs = [_spans(other.merged(run)) for run in other.wrong_runs]
    by_side = [[spans[side] for spans in theirs if spans[side]] for side in (0, 1)]
    for run in one.wrong_runs:
        ours = _spans(one.merged(run))
        if not any(map(_overlaps, ours, by_side)):
            left, right = ours
            yield (
                one.reference.text[left.start : left.stop],
                one.hypothesis.text[right.start : right.stop],
            )


def _spans(piece: Piece) -> tuple[range, range]:
    return (
        range(piece.reference_start, piece.reference_end),
        range(piece.hypothesis_start, piece.hypothesis_end),
    )


def _overlaps(span: range, others: Sequence[range]) -> bool:
    """`others` are in order."""
    before = bisect_left(others, span.stop, key=lambda other: other.start)
    return bool(span and before) and others[before - 1].stop > span.start
