"""Places where nearly all systems agree against the reference, which may then be the wrong one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, log2
from typing import NamedTuple

from polywer.align import align
from polywer.explanation.marked import Marked, is_wrong, kind_of
from polywer.listing.shifts import Heard
from polywer.measuring.spans import Piece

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
    """The errors that a quorum of systems share, in the order of the text.

    `versions` has the same pair from each system, or None for a system that made no error in it.
    """
    needed = quorum(len(versions))
    wrong = {at: marked for at, marked in enumerate(versions) if marked and marked.wrong_runs}
    if len(wrong) < needed:
        return []
    errors = cache(_errors)
    votes: dict[tuple[int, int, tuple[str, ...]], dict[int, Heard]] = {}
    for at, marked in wrong.items():
        for start, end, heard in errors(marked):
            votes.setdefault((start, end, heard.tokens), {})[at] = heard
    agreed = [Agreement(*key[:2], heard) for key, heard in votes.items() if len(heard) >= needed]
    found: list[Agreement] = []
    # A whole run comes before its parts, which are then left out: no error counts twice.
    for each in sorted(agreed, key=lambda each: (each.start, -each.end)):
        if not found or each.start >= found[-1].end:
            found.append(each)
    return found


def _errors(marked: Marked) -> list[tuple[int, int, Heard]]:
    """Each run of errors and each substitution within a longer run, with its reference span."""
    pieces: list[Piece] = []
    for run in marked.wrong_runs:
        parts = marked.grouped(run)
        if len(parts) > 1:
            pieces += (part for part in parts if kind_of(part) == "S" and is_wrong(part))
        pieces.append(marked.merged(run))
    found = []
    for steps, start, end, heard_start, heard_end, _, first in pieces:
        tokens = marked.hypothesis.tokens[first : first + len(steps) - steps.count("D")]
        found.append((start, end, Heard(steps, tuple(tokens), heard_start, heard_end)))
    return found


def likeliest_first(counts: Mapping[tuple[str, str], int]) -> list[tuple[str, str]]:
    """Orders what references say and what systems heard, given how often each pair occurs.

    A misspelt reference shares most of its letters with what was heard. Short words, and words
    that only one side has, are more often the systems' own fault.
    """

    def promise(texts: tuple[str, str]) -> float:
        reference, hypothesis = (text.lower() for text in texts)
        hits = align(list(reference), list(hypothesis), None).count("C")
        return (hits**2 / (max(len(reference), len(hypothesis)) or 1)) * log2(1 + counts[texts])

    return sorted(counts, key=lambda texts: (-promise(texts), -counts[texts]))
