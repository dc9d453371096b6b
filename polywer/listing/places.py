"""Where in the input a part of a pair came from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from polywer.explanation.marked import CLUSTER, Original, pairs_of
from polywer.measuring.batch import Batch
from polywer.scoring.results import Result
from polywer.values.joined import Joined
from polywer.values.segments import Pair, Segment

_CONTEXT = 30


class Excerpt(NamedTuple):
    """A span of one original text, with the text around it and its place in the input.

    start, end: offsets into the pair's text. They are equal where this side has nothing.
    time: the start of its segment, in seconds.
    """

    text: str
    before: str
    after: str
    start: int
    end: int
    file: str | None
    line: int | None
    time: float | None
    speaker: str | None


class Place(NamedTuple):
    """Where something is in one side's input. `time` is its segment's start, in seconds."""

    file: str | None
    line: int | None
    time: float | None
    speaker: str | None


class Locator(Joined):
    """Leads from an offset in one side's text to its place in the input."""

    def __init__(self, segments: Sequence[Segment], file: str | None) -> None:
        super().__init__(segments)
        self._file = file

    def place(self, offset: int) -> Place:
        segment = self.segment(offset)
        if segment is None:
            return Place(self._file, None, None, None)
        return Place(segment.file or self._file, segment.line, segment.start, segment.speaker)

    def excerpt(self, side: Original, start: int, end: int) -> Excerpt:
        text = side.text
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        # Cut at a space, or else between two clusters.
        if start > _CONTEXT:
            _, space, rest = before.partition(" ")
            before = rest if space and rest else "".join(CLUSTER.findall(before)[1:])
        if end + _CONTEXT < len(text):
            rest, space, _ = after.rpartition(" ")
            after = rest if space and rest else "".join(CLUSTER.findall(after)[:-1])
        return Excerpt(text[start:end], before, after, start, end, *self.place(start))


def locators(pair: Pair) -> tuple[Locator, Locator]:
    """A locator for the reference, and one for the hypothesis."""
    return (
        Locator(pair.reference_segments, pair.reference_file),
        Locator(pair.hypothesis_segments, pair.hypothesis_file),
    )


def error_time(reference: float | None, hypothesis: float | None, deleted: bool) -> float | None:
    """When an error happens, given the start of its segment on each side.

    For a deletion, the hypothesis only has the time of the word before, which may be long past.
    """
    if reference is None or hypothesis is None:
        return hypothesis if reference is None else reference
    return max(reference, hypothesis) if deleted else hypothesis


def name_of(pair: Pair, position: int) -> str:
    """A pair without an id goes by its number."""
    return pair.id or str(position + 1)


def pair_keys(result: Result) -> list[Hashable]:
    """For each pair, a key that is the same in every system, whatever the order of their rows."""
    seen: Counter[Hashable] = Counter()
    keys: list[Hashable] = []
    for batch in result.kept_batches:
        for pair in batch.texts.pairs:
            seen[pair.id, pair.reference] += 1
            keys.append((pair.id, pair.reference, seen[pair.id, pair.reference]))
    return keys


def side_by_side(
    results: Sequence[Result], metric: str | None = None
) -> list[list[tuple[Batch, int, int] | None]]:
    """For each pair, what `Marked` takes in each result, or None where a result lacks the pair."""
    rows: dict[Hashable, list[tuple[Batch, int, int] | None]] = {}
    for at, result in enumerate(results):
        for key, pair in zip(pair_keys(result), pairs_of(result, metric), strict=True):
            if key not in rows:
                rows[key] = [None] * len(results)
            rows[key][at] = pair
    return list(rows.values())
