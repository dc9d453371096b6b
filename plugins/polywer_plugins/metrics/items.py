"""Metrics that count whole items, such as numbers or terms, by the steps that they lie on."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from polywer.plugin import Each, Figure, Metric, Observation, Observe, PairView, Side, Sums, tally
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.counts import COUNTS, LABELS, NAMES
from polywer_plugins.metrics.memo import PerReference

TALLIES = ("missed", "heard_as", "invented")

# Gives a side's items in order, as ranges of tokens.
Finder = Callable[[Side], Sequence[range]]


def observe_items(
    view: PairView, items: Sequence[range], find: Finder, *, exact_extent: bool = False
) -> Iterator[Observation | Each]:
    """`items` are the reference's, and `find` gives the hypothesis's if they are needed.

    An item is a hit if every step from its first token to its last is. If not, it is a
    substitution where the hypothesis has another item in its place, and else a deletion.

    exact_extent: an item that the hypothesis makes longer is wrong, as twenty is in twenty five.
    """
    if not view.has_errors:
        yield Each({"hits": 1}, view, [tokens.start for tokens in items])
        return
    heard_items = find(view.hypothesis)
    if not items and not heard_items:
        return
    path, index = view.path, view.path_index
    expected = _steps_of(items, index.reference_steps)
    heard = _steps_of(heard_items, index.hypothesis_steps)
    wrong, partners, unmatched = _match(path, expected, heard, exact_extent)
    invented = []
    for item, (tokens, steps) in enumerate(zip(items, expected, strict=True)):
        if item not in wrong:
            yield Observation({"hits": 1}, view, tokens, _tokens_of(steps, index.right))
            continue
        while unmatched and unmatched[0].start < steps.start and _apart(path, unmatched[0], steps):
            invented.append(unmatched.popleft())
        if item not in partners and unmatched and not _apart(path, unmatched[0], steps):
            partners[item] = unmatched.popleft()
        operation, in_its_place = "D", view.heard_as(tokens)
        if item in partners:
            operation = "S"
            in_its_place = _spanning(in_its_place, _tokens_of(partners[item], index.right))
        sums = {NAMES[operation]: 1, f"missed:{view.reference.scored(tokens)}": 1}
        sums |= heard_as(view, tokens, in_its_place)
        yield Observation(sums, view, tokens, in_its_place, LABELS[operation])
    for steps in (*invented, *unmatched):
        tokens = _tokens_of(steps, index.right)
        sums = {"insertions": 1, f"invented:{view.hypothesis.scored(tokens)}": 1}
        yield Observation(sums, view, _tokens_of(steps, index.left), tokens, LABELS["I"])


def item_observer(find: Finder, *, exact_extent: bool = False) -> Observe:
    """Observes the items that `find` finds on each side."""
    items = PerReference(find)
    return lambda view: observe_items(view, items(view.reference), find, exact_extent=exact_extent)


def runs_of(tokens: Iterable[int], continues: Callable[[int], bool]) -> list[range]:
    """Joins each token to its neighbour on the left, where it `continues` that one."""
    runs: list[range] = []
    for token in sorted(tokens):
        start = runs.pop().start if runs and runs[-1].stop == token and continues(token) else token
        runs.append(range(start, token + 1))
    return runs


def heard_as(view: PairView, reference: range, hypothesis: range) -> dict[str, int]:
    """The tally entry that records what the hypothesis has in place of some missed tokens."""
    heard = view.hypothesis.scored(hypothesis) or "(nothing)"
    return {f"heard_as:{view.reference.scored(reference)} → {heard}": 1}


def _match(
    path: str, expected: Sequence[range], heard: Sequence[range], exact_extent: bool
) -> tuple[set[int], dict[int, range], deque[range]]:
    """Matches the hypothesis's items to the reference's. Each is given as a range of steps.

    Returns the indices of the reference items that are wrong, the steps of the hypothesis items
    that overlap each of those, and the wrong hypothesis items that overlap none.
    """

    def has_error(start: int, stop: int) -> bool:
        return bool(path[start:stop].strip("C"))

    item_at = {step: item for item, steps in enumerate(expected) for step in steps}
    wrong = {item for item, steps in enumerate(expected) if has_error(steps.start, steps.stop)}
    partners: dict[int, range] = {}
    unmatched: deque[range] = deque()
    for steps in heard:
        overlapped = sorted({item_at[step] for step in steps if step in item_at})
        if exact_extent and overlapped:
            if has_error(steps.start, expected[overlapped[0]].start):
                wrong.add(overlapped[0])
            if has_error(expected[overlapped[-1]].stop, steps.stop):
                wrong.add(overlapped[-1])
        if replaced := wrong.intersection(overlapped):
            partners.update(dict.fromkeys(replaced, steps))
        elif has_error(steps.start, steps.stop):
            unmatched.append(steps)
    return wrong, partners, unmatched


def _steps_of(items: Sequence[range], steps: Sequence[int]) -> list[range]:
    return [range(steps[tokens[0]], steps[tokens[-1]] + 1) for tokens in items]


def _tokens_of(steps: range, tokens_before: Sequence[int]) -> range:
    return range(tokens_before[steps.start], tokens_before[steps.stop])


def _apart(path: str, one: range, other: range) -> bool:
    """Whether a hit lies between two ranges of steps."""
    return path.find("C", min(one.stop, other.stop), max(one.start, other.start)) >= 0


def _spanning(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop)) if one else other


def _rate(sums: Sums) -> float | None:
    """As WER, but undefined where neither side has an item."""
    return counts.error_rate(sums) if counts.length(sums) else counts.errors(sums) or None


def _figures(sums: Sums, options: Mapping[str, Any]) -> Iterator[Figure]:
    yield from counts.overall_retrieval(sums)
    for name in TALLIES:
        yield counts.most_first(name, tally(sums, name))
    if entries := options.get("entries"):
        absent = [entry for entry in entries if f"seen:{entry}" not in sums]
        yield Figure("never_occur", absent, "")


item_metric = partial(
    Metric, unit="main", sums=COUNTS, details=(*TALLIES, "seen"), rate=_rate, figures=_figures
)
