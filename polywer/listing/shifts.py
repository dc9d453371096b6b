"""Where two systems' errors differ in one pair."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from polywer.explanation.marked import Marked
from polywer.listing.projection import Heard, Projection


class Shift(NamedTuple):
    """A span of the original reference that two systems heard differently.

    words: the reference's tokens there, as they were scored.
    """

    start: int
    end: int
    words: list[str]
    old: Heard
    new: Heard

    @property
    def kind(self) -> str:
        if self.new.errors == self.old.errors:
            return "changed"
        return "introduced" if self.new.errors > self.old.errors else "fixed"

    def moved_terms(self, by_character: bool) -> list[tuple[str, bool]]:
        """The words that just one of the two got wrong, each with whether that was the old one."""
        if by_character:
            # One character says little, so the span counts whole.
            terms = ["".join(self.words).strip()]
            wrong = [[heard.errors > 0] for heard in (self.old, self.new)]
        else:
            terms = self.words
            paths = (heard.operations.replace("I", "") for heard in (self.old, self.new))
            wrong = [[step != "C" for step in path] for path in paths]
        if len(wrong[0]) != len(wrong[1]):
            # With alternations, the two systems may have been held to different words.
            return []
        moves = zip(terms, *wrong, strict=True)
        return [(term, was) for term, was, now in moves if term and was != now]


def shifts(old: Marked, new: Marked) -> list[Shift]:
    """In the order of the text. Their differences in errors add up to the pair's."""
    if old is new:
        return []
    before, after = Projection(old), Projection(new)
    found = []
    for start, end in _joined(sorted([*_wrong_spans(old), *_wrong_spans(new)])):
        was, now = before.heard(start, end), after.heard(start, end)
        if was.tokens != now.tokens or was.errors != now.errors:
            tokens = after.tokens(start, end)
            words = new.reference.tokens[tokens.start : tokens.stop]
            found.append(Shift(start, end, words, was, now))
    return found


class _Span(NamedTuple):
    """`reach` takes in the words on both sides of an insertion, which may belong with either."""

    reach_start: int
    reach_end: int
    start: int
    end: int


def _wrong_spans(marked: Marked) -> Iterator[_Span]:
    side = marked.reference
    for piece in map(marked.merged, marked.wrong_runs):
        steps, start, end = piece.operations, piece.reference_start, piece.reference_end
        following = piece.reference_token + len(steps) - steps.count("I")
        reach_start, reach_end = start, end
        if steps[0] == "I":
            reach_start = side.ends[piece.reference_token - 1] - 1 if piece.reference_token else -1
        if steps[-1] == "I":
            reach_end = (side.starts[following] if following < len(side.starts) else end) + 1
        yield _Span(reach_start, reach_end, start, end)


def _joined(spans: Iterable[_Span]) -> Iterator[tuple[int, int]]:
    """Each group of overlapping spans as one."""
    groups: list[list[_Span]] = []
    reach = 0
    for span in spans:
        if not groups or span.reach_start >= reach:
            groups.append([])
        groups[-1].append(span)
        reach = max(reach, span.reach_end)
    for group in groups:
        starts = [span.start for span in group if span.start < span.end] or [group[0].start]
        yield min(starts), max(span.end for span in group)
