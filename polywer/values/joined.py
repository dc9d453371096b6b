"""Joins segments into a pair of texts, and leads from an offset in a text back to its segment."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from polywer.values.segments import Pair, Segment
from polywer.values.text_lists import without_blanks


class Joined:
    """Segments with a character between each and the next, unless that one is attached.

    `starts` has their offsets.
    """

    def __init__(self, segments: Sequence[Segment]) -> None:
        self._segments = segments
        steps = [len(one.text) + (0 if other.attached else 1) for one, other in pairwise(segments)]
        self.starts = [0, *accumulate(steps)]

    def index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def segment(self, offset: int) -> Segment | None:
        return self._segments[self.index(offset)] if self._segments else None


def join(key: str | None, ones: Sequence[Segment], others: Sequence[Segment]) -> Pair:
    """The pair that scores these segments as one text on each side."""
    pair = Pair(_text(ones), _text(others), key, None, None, ones, others)
    if others:
        pair.hypothesis_file = others[0].file
    if ones:
        first = ones[0]
        pair.reference_file = first.file
        if len(ones) == 1:
            pair.language, pair.columns = first.language, first.columns
            pair.alternations = first.alternations
            pair.dataset = first.dataset
            pair.other_references = without_blanks(first.other_references)
        else:
            same_language = all(segment.language == first.language for segment in ones)
            pair.language = first.language if same_language else None
            pair.alternations = any(segment.alternations for segment in ones)
            if all(segment.dataset == first.dataset for segment in ones):
                pair.dataset = first.dataset
            pair.other_references = _other_references(ones)
    return pair


def _other_references(segments: Sequence[Segment]) -> tuple[str, ...]:
    """Each further reference as one text. The first one fills in where a segment lacks it."""
    count = max(len(segment.other_references) for segment in segments)

    def text(segment: Segment, number: int) -> str:
        return "".join(segment.other_references[number : number + 1]).strip() or segment.text

    return tuple(" ".join(text(each, number) for each in segments) for number in range(count))


def _text(segments: Sequence[Segment]) -> str:
    if len(segments) < 2:
        return segments[0].text if segments else ""
    rest = [s.text if s.attached else f"\n{s.text}" for s in segments[1:]]
    return segments[0].text + "".join(rest)
