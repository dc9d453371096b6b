"""What changed from one system to another: the errors that were fixed, and those introduced."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from polywer.errors import InputError, SettingsError
from polywer.explanation.aligned import AlignedPair, finders_of
from polywer.explanation.original import Snippet
from polywer.explanation.pieces import errors_in
from polywer.listing.disagreements import disagreements
from polywer.listing.lineup import line_up, pair_name
from polywer.measuring.spans import Piece
from polywer.scoring.results import Result, require_comparable
from polywer.scoring.scores import Score
from polywer.support.collector import collector_paused
from polywer.values.datasets import label_of

ORDERS = ("input", "errors")


class ErrorChange(NamedTuple):
    """A place in the reference that the old and the new system heard differently.

    kind: "fixed" if the new one has fewer errors there, "introduced" if more, else "changed".
    position: the pair's index in the new result's `utterances`.
    fixed_words, broken_words: the scored words that only the old, and only the new, got wrong.
    """

    kind: str
    id: str | None
    position: int
    reference: Snippet
    old: Snippet
    new: Snippet
    old_errors: int
    new_errors: int
    fixed_words: list[str]
    broken_words: list[str]


class MovedTerm(NamedTuple):
    """How often a word went from wrong to right, and from right to wrong.

    metric: the one that found it, such as a list of terms. None for any word of the reference.
    """

    text: str
    metric: str | None
    fixed: int
    introduced: int


class MovedPair(NamedTuple):
    """A pair whose number of errors changed. `position` is in the new result's utterances."""

    id: str | None
    position: int
    old_errors: int
    new_errors: int
    length: int


@dataclass(frozen=True)
class SystemChanges:
    """One result against its baseline. `introduced - fixed` is the difference in their errors.

    pairs, terms: those that moved most.
    """

    system: str | None
    against: str | None
    locale: str
    dataset: str | None
    score: Score
    old_score: Score
    fixed: int
    introduced: int
    changes: list[ErrorChange]
    pairs: list[MovedPair]
    terms: list[MovedTerm]

    @property
    def test_set(self) -> str:
        return label_of(self.dataset, self.locale)


@collector_paused()
def changes_of(
    old: Result, new: Result, metric: str, top: int, sort: str, wanted: Collection[str]
) -> SystemChanges:
    """`polywer.list_changes` documents the arguments. Without `wanted` names, all pairs count."""
    require_comparable([old, new], metric)
    if metric in finders_of(new):
        raise SettingsError(
            f"changes are found in aligned words or characters, which {metric} does not count. "
            f"Add such a metric before it, as in -m wer,{metric}."
        )
    tally, olds, news = ChangeTally(old, new), old.utterances, new.utterances
    for position, old_position in line_up([new, old]):
        if position is None or old_position is None:
            raise InputError(
                f"{old.system or 'the baseline'} and {new.system or 'the result'} have different "
                "ids for the same references. Score both from the same reference file."
            )
        was, now = olds[old_position], news[position]
        if wanted and pair_name(now.id, position) not in wanted:
            continue
        if was.pair.hypothesis != now.pair.hypothesis or tally.finders:
            sides = AlignedPair(was, old_position, metric), AlignedPair(now, position, metric)
            tally.add(*sides, list(changes_in(*sides)))
    if sort == "errors":
        tally.changes.sort(key=_largest_first)
    return tally.summary(metric, top)


def changes_in(old: AlignedPair, new: AlignedPair) -> Iterator[ErrorChange]:
    """The changes in one pair, in the order of the text."""
    for was, now in disagreements(old, new):
        before, after = errors_in(was.operations), errors_in(now.operations)
        kind = "changed" if before == after else "introduced" if after > before else "fixed"
        reference, heard = new.snippets(now)
        snippets = reference, old.hypothesis.snippet(*was.hypothesis_span), heard
        words = _moved_words(new, was, now)
        yield ErrorChange(kind, new.pair.id, new.position, *snippets, before, after, *words)


def _moved_words(new: AlignedPair, was: Piece, now: Piece) -> tuple[list[str], list[str]]:
    """The reference's words that were wrong only in the old piece, and only in the new."""
    words, _ = new.tokens(now)
    paths = was.operations, now.operations
    if new.by_character:
        # One character is too little to list as a term, so the whole span is the term.
        words = ["".join(words).strip()]
        before, after = ([errors_in(path) > 0] for path in paths)
    else:
        before, after = ([step != "C" for step in path.replace("I", "")] for path in paths)
    fixed, broken = list[str](), list[str]()
    # With alternations, the two systems may have been held to different words.
    if len(before) == len(after):
        for word, was_wrong, is_wrong in zip(words, before, after, strict=True):
            if word and was_wrong != is_wrong:
                (fixed if was_wrong else broken).append(word)
    return fixed, broken


class ChangeTally:
    """Adds up what changed from one result to another, pair by pair."""

    def __init__(self, old: Result, new: Result) -> None:
        self.finders = [name for name in finders_of(new) if name in finders_of(old)]
        self.changes: list[ErrorChange] = []
        self._old, self._new = old, new
        self._pairs: list[MovedPair] = []
        # By a term's text and metric.
        self._fixed: Counter[tuple[str, str | None]] = Counter()
        self._broken: Counter[tuple[str, str | None]] = Counter()

    def add(self, old: AlignedPair, new: AlignedPair, changes: Sequence[ErrorChange]) -> None:
        self.changes += changes
        self._fixed.update((word, None) for each in changes for word in each.fixed_words)
        self._broken.update((word, None) for each in changes for word in each.broken_words)
        before, after = errors_in(old.path), errors_in(new.path)
        if before != after:
            length = len(new.reference.tokens)
            self._pairs.append(MovedPair(new.pair.id, new.position, before, after, length))
        for metric in self.finders:
            was, now = _findings(old, metric), _findings(new, metric)
            self._fixed.update((text, metric) for _, text in (was - now).elements())
            self._broken.update((text, metric) for _, text in (now - was).elements())

    def summary(self, metric: str, top: int) -> SystemChanges:
        """With up to `top` pairs, and as many terms for each metric and then for plain words."""
        old, new = self._old, self._new
        gains = [change.new_errors - change.old_errors for change in self.changes]
        return SystemChanges(
            system=new.system,
            against=old.system,
            locale=new.locale,
            dataset=new.dataset,
            score=new[metric],
            old_score=old[metric],
            fixed=-sum(gain for gain in gains if gain < 0),
            introduced=sum(gain for gain in gains if gain > 0),
            changes=self.changes,
            pairs=sorted(self._pairs, key=_largest_first)[:top],
            terms=[term for name in [*self.finders, None] for term in self._terms(name)[:top]],
        )

    def _terms(self, metric: str | None) -> list[MovedTerm]:
        """By McNemar's statistic, so that a common word that flips both ways comes last."""

        def order(term: MovedTerm) -> tuple[float, int, str]:
            statistic = abs(term.fixed - term.introduced) / sqrt(term.fixed + term.introduced)
            return -statistic, -len(term.text), term.text

        keys = (key for key in self._fixed + self._broken if key[1] == metric)
        terms = (MovedTerm(*key, self._fixed[key], self._broken[key]) for key in keys)
        return sorted((term for term in terms if term.fixed != term.introduced), key=order)


def _findings(aligned: AlignedPair, metric: str) -> Counter[tuple[int, str]]:
    found = aligned.utterance.findings(metric)
    return Counter((ours.start, (ours.text or theirs.text).lower()) for _, ours, theirs in found)


def _largest_first(change: ErrorChange | MovedPair) -> int:
    return -abs(change.new_errors - change.old_errors)
