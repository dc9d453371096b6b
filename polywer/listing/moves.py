"""Adds up what changed from one system to another: errors, pairs and terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from polywer.explanation.marked import Marked, observing
from polywer.listing.shifts import Shift, shifts
from polywer.scoring.results import Result


class Term(NamedTuple):
    """How often a word went from wrong to right, and from right to wrong.

    metric: the one that found it, such as a list of terms. None for any word of the reference.
    """

    text: str
    metric: str | None
    fixed: int
    introduced: int


class Moved(NamedTuple):
    """A pair whose number of errors changed. `position` is in the new result's utterances."""

    id: str | None
    position: int
    old_errors: int
    new_errors: int
    length: int


class Moves:
    """`introduced - fixed` is the difference between the two results' errors."""

    def __init__(self, old: Result, new: Result) -> None:
        self.fixed = self.introduced = 0
        self.finders = [name for name in observing(new) if name in observing(old)]
        self._utterances = old.utterances, new.utterances
        self._pairs: list[Moved] = []
        self._fixed_terms: Counter[tuple[str, str | None]] = Counter()
        self._broken_terms: Counter[tuple[str, str | None]] = Counter()

    def add(self, old: Marked, new: Marked, positions: tuple[int, int]) -> list[Shift]:
        """Counts one pair, which has these positions in the two results, and gives its shifts."""
        found = shifts(old, new)
        for shift in found:
            self.fixed += max(shift.old.errors - shift.new.errors, 0)
            self.introduced += max(shift.new.errors - shift.old.errors, 0)
            for term, was_wrong in shift.moved_terms(new.by_character):
                (self._fixed_terms if was_wrong else self._broken_terms)[term, None] += 1
        before, after = (len(each.path) - each.path.count("C") for each in (old, new))
        if before != after:
            length = len(new.reference.tokens)
            self._pairs.append(Moved(new.pair.id, positions[1], before, after, length))
        for metric in self.finders:
            was, now = (self._findings(side, at, metric) for side, at in enumerate(positions))
            self._fixed_terms.update((text, metric) for _, text in (was - now).elements())
            self._broken_terms.update((text, metric) for _, text in (now - was).elements())
        return found

    def _findings(self, side: int, position: int, metric: str) -> Counter[tuple[int, str]]:
        found = self._utterances[side][position].findings(metric)
        return Counter(
            (ours.start, (ours.text or theirs.text).lower()) for _, ours, theirs in found
        )

    def pairs(self, top: int) -> list[Moved]:
        """The `top` pairs that gained or lost the most errors."""
        return sorted(self._pairs, key=lambda pair: -abs(pair.new_errors - pair.old_errors))[:top]

    def terms(self, top: int) -> list[Term]:
        """Up to `top` for each metric, and then for plain words."""
        keys = {**self._fixed_terms, **self._broken_terms}
        terms = [Term(*key, self._fixed_terms[key], self._broken_terms[key]) for key in keys]
        return [
            term
            for metric in [*self.finders, None]
            for term in _clearest(each for each in terms if each.metric == metric)[:top]
        ]


def _clearest(terms: Iterable[Term]) -> list[Term]:
    """By McNemar's statistic, so that a common word that flips both ways by chance comes last."""

    def order(term: Term) -> tuple[float, int, str]:
        statistic = abs(term.fixed - term.introduced) / sqrt(term.fixed + term.introduced)
        return -statistic, -len(term.text), term.text

    return sorted((term for term in terms if term.fixed != term.introduced), key=order)
