"""Statistics of each result, gathered while its transcripts are prepared."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from polywer.explanation.marked import observing
from polywer.listing.moves import Moves
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.values.sums import Sums, added


class PassageCounts(NamedTuple):
    """A passage: its number on the page, its pair's name, its place there, and its counts."""

    passage: int
    name: str
    place: str
    errors: int
    length: int

    @property
    def where(self) -> str:
        return f"{self.name} {self.place}".strip() or "the transcript"


class Flagged(NamedTuple):
    """`kind` is "hallucination" or "dropped", and `size` is in tokens."""

    kind: str
    label: str
    size: int
    stretch: PassageCounts


class ResultStats:
    """The counts that the summary shows for one result.

    number: its index among the page's results.
    aligns_itself: its main metric, as cpWER does, counts other errors than those of the plain path.
    errors: how often each was made, by its letter, reference and hypothesis.
    forgiven: how many differences each step forgave.
    files: where the references are in several files, each one's name without the shared folders.
    recordings: the main metric's sums for each pair of each recording.
    suspect_errors: how many of its errors lie where nearly all systems agree.
    moves: what changed from the baseline, if there is one.
    """

    def __init__(self, result: Result, number: int) -> None:
        self.result, self.number = result, number
        self.finders = observing(result)
        self.aligns_itself = result.main in self.finders and result.primary.has_counts
        self.utterances = result.utterances
        self.errors: Counter[tuple[str, str, str]] = Counter()
        self.forgiven: Counter[str] = Counter()
        self.stretches: list[PassageCounts] = []
        self.flagged: list[Flagged] = []
        self.recordings: dict[str, list[Sums]] = {}
        self.files = _file_names(result)
        self.suspect_errors = 0
        self.moves: Moves | None = None

    def recording_score(self, name: str) -> Score | None:
        parts = self.recordings.get(name)
        measure = self.result.scorer.measures[self.result.main]
        return measure.score(added(parts), len(parts)) if parts else None


def _file_names(result: Result) -> dict[str, str]:
    pairs = (pair for batch in result.kept_batches for pair in batch.texts.pairs)
    paths = set(filter(None, (pair.reference_file for pair in pairs)))
    # With a file for each pair, the pairs' ids already name them.
    if not 1 < len(paths) < result.primary.utterances:
        return {}
    folders = [PurePath(path).parent.parts for path in paths]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    return {path: "/".join(PurePath(path).parts[shared:]) for path in paths}
