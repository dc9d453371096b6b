"""Judges whole items, such as numbers or terms, by the steps of the path that they lie on."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from polywer.plugin import Each, Figure, Observation, Observe, PairView, Side, Sums, tally
from polywer_plugins.metrics.counts import (
    FAULTS,
    NAMES,
    errors,
    length,
    most_first,
    overall_retrieval,
)
from polywer_plugins.metrics.memo import PerReference

TALLIES = ("missed", "heard_as", "invented")

# Gives a side's items in order, as ranges of tokens.
Finder = Callable[[Side], Sequence[range]]


def judge(
    view: PairView, expected: Sequence[range], find: Finder, *, grows: bool = False
) -> Iterator[Observation | Each]:
    """`expected` are the reference's items, and `find` gives the hypothesis's if they matter.

    An item is a hit if every step from its first token to its last is. If not, it is a
    substitution where the hypothesis has another item in its place, and else a deletion.

    grows: an item that the hypothesis makes longer is wrong, as twenty is in twenty five.
    """
    if not view.has_errors:
        yield Each({"hits": 1}, view, [tokens.start for tokens in expected])
        return
    heard = find(view.hypothesis)
    if not expected and not heard:
        return
    path = _Path(view)
    wanted = _steps_of(expected, view.path_index.reference_steps)
    offered = _steps_of(heard, view.path_index.hypothesis_steps)
    wrong, partners, spare = _faults(path, wanted, offered, grows)
    invented = []
    for item, (tokens, steps) in enumerate(zip(expected, wanted, strict=True)):
        if item not in wrong:
            yield Observation({"hits": 1}, view, tokens, path.hypothesis(steps))
            continue
        while spare and spare[0].start < steps.start and not path.adjoin(spare[0], steps):
            invented.append(spare.popleft())
        if item not in partners and spare and path.adjoin(spare[0], steps):
            partners[item] = spare.popleft()
        operation = "S" if item in partners else "D"
        heard_there = view.heard_as(tokens)
        if item in partners:
            heard_there = _spanning(heard_there, path.hypothesis(partners[item]))
        sums = {NAMES[operation]: 1, f"missed:{view.reference.scored(tokens)}": 1}
        sums |= heard_as(view, tokens, heard_there)
        yield Observation(sums, view, tokens, heard_there, FAULTS[operation])
    for steps in (*invented, *spare):
        tokens = path.hypothesis(steps)
        sums = {"insertions": 1, f"invented:{view.hypothesis.scored(tokens)}": 1}
        yield Observation(sums, view, path.reference(steps), tokens, FAULTS["I"])


def item_observer(find: Finder, *, grows: bool = False) -> Observe:
    """Judges the items that `find` finds on each side."""
    expected = PerReference(find)
    return lambda view: judge(view, expected(view.reference), find, grows=grows)


def heard_as(view: PairView, reference: range, hypothesis: range) -> dict[str, int]:
    """The tally entry that records what the hypothesis has in place of some missed tokens."""
    heard = view.hypothesis.scored(hypothesis) or "(nothing)"
    return {f"heard_as:{view.reference.scored(reference)} → {heard}": 1}


def _spanning(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop)) if one else other


def _faults(
    path: _Path, wanted: Sequence[range], offered: Sequence[range], grows: bool
) -> tuple[set[int], dict[int, range], deque[range]]:
    """Matches the hypothesis's items (`offered`) to the reference's (`wanted`) along the path.

    Returns the indices of the reference items that are wrong, the steps of the hypothesis items
    that overlap each of those, and the wrong hypothesis items that overlap none.
    """
    owners = {step: item for item, steps in enumerate(wanted) for step in steps}
    wrong = {item for item, steps in enumerate(wanted) if path.has_error(steps)}
    partners: dict[int, range] = {}
    spare: deque[range] = deque()
    for steps in offered:
        met = sorted({owners[step] for step in steps if step in owners})
        if grows and met and path.has_error(range(steps.start, wanted[met[0]].start)):
            wrong.add(met[0])
        if grows and met and path.has_error(range(wanted[met[-1]].stop, steps.stop)):
            wrong.add(met[-1])
        if faulty := wrong.intersection(met):
            partners.update(dict.fromkeys(faulty, steps))
        elif path.has_error(steps):
            spare.append(steps)
    return wrong, partners, spare


def _steps_of(items: Sequence[range], steps: Sequence[int]) -> list[range]:
    return [range(steps[tokens[0]], steps[tokens[-1]] + 1) for tokens in items]


class _Path:
    def __init__(self, view: PairView) -> None:
        self._path = view.path
        self._left, self._right = view.path_index.left, view.path_index.right

    def has_error(self, steps: range) -> bool:
        return bool(self._path[steps.start : steps.stop].strip("C"))

    def adjoin(self, one: range, other: range) -> bool:
        """Whether no hit lies between two stretches."""
        return self._path.find("C", min(one.stop, other.stop), max(one.start, other.start)) < 0

    def reference(self, steps: range) -> range:
        return range(self._left[steps.start], self._left[steps.stop])

    def hypothesis(self, steps: range) -> range:
        return range(self._right[steps.start], self._right[steps.stop])


def item_error_rate(sums: Sums) -> float | None:
    """As WER, but undefined where neither side has an item."""
    if length(sums):
        return errors(sums) / length(sums)
    return errors(sums) or None


def item_figures(sums: Sums, options: Mapping[str, Any]) -> Iterator[Figure]:
    yield from overall_retrieval(sums)
    for name in TALLIES:
        yield most_first(name, tally(sums, name))
    if entries := options.get("entries"):
        absent = [entry for entry in entries if f"seen:{entry}" not in sums]
        yield Figure("never_occur", absent, "")
