"""What changed from one system to others: the errors that were fixed, and those introduced."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from polywer.errors import InputError, SettingsError, unknown
from polywer.explanation.json_values import plain
from polywer.explanation.marked import Marked, observing
from polywer.listing.finding import TOP, check_top, results_in, with_ids
from polywer.listing.moves import Moved, Moves, Term
from polywer.listing.places import Excerpt, locators, name_of, side_by_side
from polywer.listing.shifts import Shift
from polywer.scoring.counterparts import counterpart
from polywer.scoring.results import FORMAT, Result, require_comparable
from polywer.scoring.scores import Score
from polywer.support.collector import collector_paused
from polywer.values.datasets import label_of

ORDERS = ("input", "errors")


class Change(NamedTuple):
    """A place in the reference that the old and the new system heard differently.

    kind: "fixed" if the new one has fewer errors there, "introduced" if more, else "changed".
    position: the pair's index in the new result's `utterances`.
    """

    kind: str
    id: str | None
    position: int
    reference: Excerpt
    old: Excerpt
    new: Excerpt
    old_errors: int
    new_errors: int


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
    changes: list[Change]
    pairs: list[Moved]
    terms: list[Term]

    @property
    def test_set(self) -> str:
        return label_of(self.dataset, self.locale)


@dataclass(frozen=True)
class Changes:
    """What changed in each result. Iterating gives every `Change`.

    systems: what each result fixed and introduced.
    """

    systems: list[SystemChanges]

    def __iter__(self) -> Iterator[Change]:
        return (change for system in self.systems for change in system.changes)

    def to_dict(self) -> dict[str, Any]:
        """Returns what `polywer errors --against --json` prints."""
        return {"format": FORMAT, "systems": plain(self.systems)}


def list_changes(
    results: Result | Iterable[Result],
    against: str | Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Changes:
    """`polywer.list_changes` documents the arguments."""
    check_top(top)
    if sort not in ORDERS:
        raise SettingsError(unknown("order of changes", sort, ORDERS))
    given = results_in(results)
    if isinstance(against, str):
        baselines = [result for result in given if result.system == against]
        if not baselines:
            raise SettingsError(unknown("system", against, {str(each.system) for each in given}))
        given = [result for result in given if result.system != against]
        if not given:
            raise InputError(f"{against} is the only system. Give another to compare it with.")
    else:
        baselines = results_in(against)
    given, wanted = with_ids(given, ids)
    pairs = ((counterpart(new, baselines, "the baseline"), new) for new in given)
    return Changes([_of_result(*pair, metric or pair[1].main, wanted, top, sort) for pair in pairs])


@collector_paused()
def _of_result(
    old: Result, new: Result, metric: str, wanted: set[str], top: int, sort: str
) -> SystemChanges:
    require_comparable([old, new], metric)
    if metric in observing(new):
        raise SettingsError(
            f"changes are found in aligned words or characters, which {metric} does not count. "
            f"Add such a metric before it, as in -m wer,{metric}."
        )
    moves, changes = Moves(old, new), list[Change]()
    for after, before in side_by_side([new, old], metric):
        if before is None or after is None:
            raise InputError(
                f"{old.system or 'the baseline'} and {new.system or 'the result'} have different "
                "ids for the same references. Score both from the same reference file."
            )
        was, now = (batch.texts.pairs[index] for batch, index, _ in (before, after))
        is_unwanted = wanted and name_of(now, after[2]) not in wanted
        if is_unwanted or (was.hypothesis == now.hypothesis and not moves.finders):
            continue
        sides = Marked(*before), Marked(*after)
        changes += _changes(moves.add(*sides, (before[2], after[2])), *sides)
    if sort == "errors":
        changes.sort(key=lambda change: -abs(change.new_errors - change.old_errors))
    return SystemChanges(
        new.system,
        old.system,
        new.locale,
        new.dataset,
        new[metric],
        old[metric],
        moves.fixed,
        moves.introduced,
        changes,
        moves.pairs(top),
        moves.terms(top),
    )


def _changes(shifts: Sequence[Shift], old: Marked, new: Marked) -> Iterator[Change]:
    (reference, now), (_, was) = locators(new.pair), locators(old.pair)
    for shift in shifts:
        yield Change(
            shift.kind,
            new.pair.id,
            new.position,
            reference.excerpt(new.reference, shift.start, shift.end),
            was.excerpt(old.hypothesis, shift.old.start, shift.old.end),
            now.excerpt(new.hypothesis, shift.new.start, shift.new.end),
            shift.old.errors,
            shift.new.errors,
        )
