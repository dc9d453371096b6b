"""Places where nearly all systems agree against the reference, which may then be the wrong one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from polywer.explanation.marked import Marked
from polywer.listing.projection import Heard, Projection

FEWEST_SYSTEMS = 3
SHARE = 0.75


class Agreement(NamedTuple):
    """A span of the original reference, and what each agreeing system heard, by its index."""

    start: int
    end: int
    heard: dict[int, Heard]


def quorum(systems: int) -> int:
    """How many must agree."""
    return max(ceil(SHARE * systems), FEWEST_SYSTEMS)


def agreements(versions: Sequence[Marked | None]) -> list[Agreement]:
    """In the order of the text. `versions` has one pair in each system, or None if it is right."""
    needed = quorum(len(versions))
    wrong = {at: marked for at, marked in enumerate(versions) if marked and marked.wrong_runs}
    if len(wrong) < needed:
        return []
    votes: Counter[tuple[int, int, tuple[str, ...]]] = Counter()
    for marked, times in Counter(wrong.values()).items():
        for piece in map(marked.merged, marked.wrong_runs):
            first, steps = piece.hypothesis_token, piece.operations
            tokens = marked.hypothesis.tokens[first : first + len(steps) - steps.count("D")]
            votes[piece.reference_start, piece.reference_end, tuple(tokens)] += times
    projection, found = cache(Projection), []
    for (start, end, agreed), count in sorted(votes.items()):
        # The others may agree within a longer run of errors.
        if 2 * count > needed:
            heard = {at: projection(marked).heard(start, end) for at, marked in wrong.items()}
            alike = {
                at: each for at, each in heard.items() if each.tokens == agreed and each.errors
            }
            if len(alike) >= needed:
                found.append(Agreement(start, end, alike))
    return _without_overlaps(found)


def _without_overlaps(found: Sequence[Agreement]) -> list[Agreement]:
    """So that no error is counted twice."""
    kept: list[Agreement] = []
    for each in found:
        if not kept or each.start > kept[-1].end:
            kept.append(each)
    return kept
