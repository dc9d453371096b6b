"""Where two systems' errors differ in one pair, and which words moved over many pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from polywer.explanation.marked import Marked
from polywer.listing.projection import Heard, Projection
from polywer.measuring.observations import Finding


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


class Term(NamedTuple):
    """How often a word went from wrong to right, and from right to wrong.

    metric: the one that found it, such as a list of terms. None for any word of the reference.
    """

    text: str
    metric: str | None
    fixed: int
    introduced: int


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


class TermMoves:
    """Counts the words that were fixed or broken."""

    def __init__(self) -> None:
        self._fixed: Counter[tuple[str, str | None]] = Counter()
        self._introduced: Counter[tuple[str, str | None]] = Counter()

    def add(self, shift: Shift, by_character: bool) -> None:
        if by_character:
            # One character says little, so the span counts whole, if one system has it right.
            terms = ["".join(shift.words).strip()]
            wrong = [[heard.errors > 0] for heard in (shift.old, shift.new)]
        else:
            terms = shift.words
            steps = (heard.operations.replace("I", "") for heard in (shift.old, shift.new))
            wrong = [[step != "C" for step in each] for each in steps]
        # With alternations, the two systems may have been held to different words.
        if len(wrong[0]) == len(wrong[1]):
            for term, was_wrong, is_wrong in zip(terms, *wrong, strict=True):
                if term and was_wrong != is_wrong:
                    (self._fixed if was_wrong else self._introduced)[term, None] += 1

    def add_findings(self, metric: str, old: Iterable[Finding], new: Iterable[Finding]) -> None:
        was, now = (
            Counter((ours.start, (ours.text or theirs.text).lower()) for _, ours, theirs in each)
            for each in (old, new)
        )
        self._fixed.update((text, metric) for _, text in (was - now).elements())
        self._introduced.update((text, metric) for _, text in (now - was).elements())

    def most_moved(self, top: int) -> list[Term]:
        """Up to `top` for each metric, and for plain words last.

        They are ranked by McNemar's statistic, so a name that broke 12 times comes before a
        common word that broke 300 times and was fixed 280 times.
        """
        terms = [
            Term(*key, self._fixed[key], self._introduced[key])
            for key in {**self._fixed, **self._introduced}
            if self._fixed[key] != self._introduced[key]
        ]
        terms.sort(
            key=lambda t: (-abs(t.fixed - t.introduced) / sqrt(t.fixed + t.introduced), t.text)
        )
        metrics = [*sorted({term.metric for term in terms if term.metric}), None]
        return [
            term for metric in metrics for term in [t for t in terms if t.metric == metric][:top]
        ]
