"""What a listing holds: plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.original import Snippet
from polywer.scoring.scores import Score
from polywer.values.datasets import label_of

KINDS = {"S": "substitution", "D": "deletion", "I": "insertion"}


class Error(NamedTuple):
    """Neighbouring edits, taken together.

    kind: "deletion" or "insertion" if all of them are that, else "substitution".
    position: the pair's index in `result.utterances`.
    scored_reference, scored_hypothesis: the tokens that were counted, after normalization.
    """

    kind: str
    id: str | None
    position: int
    reference: Snippet
    hypothesis: Snippet
    scored_reference: str
    scored_hypothesis: str
    substitutions: int
    deletions: int
    insertions: int


class Frequent(NamedTuple):
    """An error as it was scored, so that "The" and "the" are one. An absent side is empty."""

    reference: str
    hypothesis: str
    times: int


class Hallucination(NamedTuple):
    """A stretch of a hypothesis that looks invented."""

    reason: str
    id: str | None
    position: int
    hypothesis: Snippet


class Dropped(NamedTuple):
    """A long stretch of a reference that the hypothesis lacks.

    start_time, end_time: in seconds, where either side has times.
    """

    reason: str
    id: str | None
    position: int
    reference: Snippet
    start_time: float | None
    end_time: float | None


class Suspect(NamedTuple):
    """A place where nearly all systems agree against the reference.

    hypothesis: what the first of them wrote there. `position` is in that system's utterances.
    errors: by system, how many it is charged there. Only those that agree are named.
    systems: how many were compared.
    """

    test_set: str
    id: str | None
    position: int
    reference: Snippet
    hypothesis: Snippet
    errors: dict[str, int]
    systems: int


class MetricFinding(NamedTuple):
    """A fault that a metric such as `numbers` found. `label` is the metric's word for it."""

    metric: str
    label: str
    id: str | None
    position: int
    reference: Snippet
    hypothesis: Snippet


class PairErrors(NamedTuple):
    """A pair with errors. `rate` is None if undefined, and the counts are those of its path."""

    id: str | None
    position: int
    rate: float | None
    errors: int
    length: int


class PairRanking(NamedTuple):
    """A pair's score by the metric that orders a listing, and each error's rank: 0 is the worst."""

    score: Score
    ranks: list[int]


class ListedPair(NamedTuple):
    """A pair with errors, and all that is needed to print it."""

    summary: PairErrors
    aligned: AlignedPair
    errors: list[Error]
    hallucinations: list[Hallucination]
    dropped: list[Dropped]
    ranking: PairRanking | None = None

    def rank(self, errors: range) -> int:
        """The rank of the worst of some errors. Without a ranking, all are equal."""
        return min(self.ranking.ranks[at] for at in errors) if self.ranking else 0

    def worst_first(self) -> list[Error]:
        order = sorted(range(len(self.errors)), key=lambda at: self.rank(range(at, at + 1)))
        return [self.errors[at] for at in order]


@dataclass(frozen=True)
class SystemErrors:
    """One result's errors in one metric's unit. `frequent` is by kind.

    finders: the scores of the metrics behind `findings`.
    pairs: those with errors, in the order in which they are printed.
    suspect_errors: how many of its errors lie at the listing's `suspects`.
    """

    system: str | None
    locale: str
    score: Score
    errors: list[Error]
    frequent: dict[str, list[Frequent]]
    worst: list[PairErrors]
    hallucinations: list[Hallucination]
    findings: list[MetricFinding]
    finders: list[Score]
    dropped: list[Dropped]
    pairs: list[ListedPair] = field(repr=False, compare=False)
    dataset: str | None = None
    suspect_errors: int = 0

    @property
    def test_set(self) -> str:
        return label_of(self.dataset, self.locale)
