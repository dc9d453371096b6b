"""Statistics of each result, gathered while its transcripts are prepared."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from polywer.explanation.aligned import finders_of
from polywer.listing.changes import ChangeTally
from polywer.listing.grouping import ErrorKey
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.values.sums import Sums, added


class PassageCounts(NamedTuple):
    """A passage: its number on the page, its pair's name, its place there, and its counts."""

    number: int
    name: str
    place: str
    errors: int
    length: int


class Flagged(NamedTuple):
    """`kind` is "hallucination" or "dropped", and `size` is in tokens.

    passage: the number of the first that it lies in.
    """

    kind: str
    label: str
    size: int
    passage: int
    time: float | None


class ResultStats:
    """The counts that the summary shows for one result.

    number: its index among the page's results.
    aligns_itself: its main metric, as cpWER does, counts other errors than those of the plain path.
    digests: of its recipes.
    errors: how often each was made.
    forgiven: how many differences each step forgave.
    files: where the references are in several files, each one's name without the shared folders.
    recordings: the main metric's sums for each pair of each recording.
    suspect_errors: how many of its errors lie where nearly all systems agree.
    changes: what changed from the baseline, if there is one.
    """

    def __init__(self, result: Result, number: int) -> None:
        self.result, self.number = result, number
        self.finders = finders_of(result)
        self.aligns_itself = result.main in self.finders and result.primary.has_counts
        self.utterances, self.pairs = result.utterances, result.pairs
        self.digests = tuple(score.recipe.digest for score in result.scores.values())
        self.errors: Counter[ErrorKey] = Counter()
        self.forgiven: Counter[str] = Counter()
        self.passages: list[PassageCounts] = []
        self.flagged: list[Flagged] = []
        self.recordings: dict[str, list[Sums]] = {}
        self.files = _file_names(result)
        self.suspect_errors = 0
        self.changes: ChangeTally | None = None

    def recording_score(self, name: str) -> Score | None:
        parts = self.recordings.get(name)
        measure = self.result.scorer.measures[self.result.main]
        return measure.score(added(parts), len(parts)) if parts else None


def _file_names(result: Result) -> dict[str, str]:
    paths = {pair.reference_file for pair in result.pairs if pair.reference_file}
    # With a file for each pair, the pairs' ids already name them.
    if not 1 < len(paths) < result.primary.utterances:
        return {}
    folders = [PurePath(path).parent.parts for path in paths]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    return {path: "/".join(PurePath(path).parts[shared:]) for path in paths}
