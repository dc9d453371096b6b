"""What a listing holds: plain data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from polywer.explanation.json_values import plain
from polywer.explanation.marked import Marked
from polywer.listing.places import Excerpt
from polywer.listing.tally import Frequent
from polywer.scoring.results import FORMAT
from polywer.scoring.scores import Score
from polywer.values.datasets import label_of


class Error(NamedTuple):
    """Neighbouring edits, taken together.

    kind: "deletion" or "insertion" if all of them are that, else "substitution".
    position: the pair's index in `result.utterances`.
    scored_reference, scored_hypothesis: the tokens that were counted, after normalization.
    """

    kind: str
    id: str | None
    position: int
    reference: Excerpt
    hypothesis: Excerpt
    scored_reference: str
    scored_hypothesis: str
    substitutions: int
    deletions: int
    insertions: int


class Hallucination(NamedTuple):
    """A stretch of a hypothesis that looks invented."""

    reason: str
    id: str | None
    position: int
    hypothesis: Excerpt


class Dropped(NamedTuple):
    """A long stretch of a reference that the hypothesis lacks.

    start_time, end_time: in seconds, where either side has times.
    """

    reason: str
    id: str | None
    position: int
    reference: Excerpt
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
    reference: Excerpt
    hypothesis: Excerpt
    errors: dict[str, int]
    systems: int


class Found(NamedTuple):
    """A fault that a metric such as `numbers` found. `label` is the metric's word for it."""

    metric: str
    label: str
    id: str | None
    position: int
    reference: Excerpt
    hypothesis: Excerpt


class Faulty(NamedTuple):
    """A pair with errors. `rate` is None if undefined, and the counts are those of its path."""

    id: str | None
    position: int
    rate: float | None
    errors: int
    length: int


@dataclass(frozen=True)
class SystemErrors:
    """One result's errors in one metric's unit. `frequent` is by kind.

    finders: the scores of the metrics behind `findings`.
    suspect_errors: how many of its errors lie at the listing's `suspects`.
    """

    system: str | None
    locale: str
    score: Score
    errors: list[Error]
    frequent: dict[str, list[Frequent]]
    worst: list[Faulty]
    hallucinations: list[Hallucination]
    findings: list[Found]
    finders: list[Score]
    dropped: list[Dropped]
    dataset: str | None = None
    suspect_errors: int = 0

    @property
    def test_set(self) -> str:
        return label_of(self.dataset, self.locale)


class PairRanking(NamedTuple):
    """A pair's score by the metric that orders a listing, and each error's rank: 0 is the worst."""

    score: Score
    ranks: list[int]


class Listed(NamedTuple):
    """A pair with errors, and all that is needed to print it."""

    faulty: Faulty
    marked: Marked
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
class Listing:
    """The errors of each result. Iterating gives every `Error`.

    systems: each result's errors, with the most frequent and the worst.
    listed: each result's pairs with errors.
    top: how many of the `suspects` are printed.
    """

    systems: list[SystemErrors]
    listed: list[list[Listed]] = field(compare=False)
    suspects: list[Suspect] = field(default_factory=list)
    top: int = field(default=10, compare=False)

    def __iter__(self) -> Iterator[Error]:
        return (error for system in self.systems for error in system.errors)

    def to_dict(self) -> dict[str, Any]:
        """Returns what `polywer errors --json` prints."""
        return {"format": FORMAT, "systems": plain(self.systems), "suspects": plain(self.suspects)}
