"""Several references as one: a row of slots, each with the wordings that they give there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from polywer.align import Split, align

Wording: TypeAlias = tuple[str, ...]

# A slot that is longer, or has more ways through, may offer only each reference's own wording.
_LONGEST_MIXED = 30
_MOST_MIXTURES = 64


class Variant(NamedTuple):
    """What another reference has in place of the first one's tokens from `start` to `end`."""

    start: int
    end: int
    wording: Wording
    reference: int


def slots_of(first: Wording, others: Sequence[Wording]) -> list[list[Wording]]:
    """Cuts the references into slots, each of which lists the wordings allowed there.

    A slot's first wording is the first reference's. Every reference is a path through the slots.
    """
    variants = sorted(
        variant
        for number, other in enumerate(others)
        for variant in _variants(first, other, number)
    )
    slots: list[list[Wording]] = []
    done = 0
    for start, end, own in _overlapping(variants):
        if start > done:
            slots.append([first[done:start]])
        slots.append(_wordings(first, start, end, own))
        done = end
    return [*slots, [first[done:]]]


def _variants(first: Wording, other: Wording, number: int) -> Iterator[Variant]:
    left = right = 0
    for is_hit, run in groupby(align(first, other), "C".__eq__):
        steps = "".join(run)
        ours = first[left : left + len(steps) - steps.count("I")]
        theirs = other[right : right + len(steps) - steps.count("D")]
        if not is_hit:
            for (a, c), (b, d) in pairwise(_cuts(ours, theirs)):
                yield Variant(left + a, left + b, theirs[c:d], number)
        left, right = left + len(ours), right + len(theirs)


def _cuts(ours: Wording, theirs: Wording) -> Iterator[tuple[int, int]]:
    """Where a hypothesis may go over from one wording to the other, their ends included.

    That is where both have a gap between words, so "health" is no way to say "healthcare".
    """
    ends = [(0, 0), *_shared_gaps(ours, theirs), (len(ours), len(theirs))]
    yield ends[0]
    for (a, c), (b, d) in pairwise(ends):
        if b - a == d - c and "".join(ours[a:b]) != "".join(theirs[c:d]):
            yield from zip(range(a + 1, b), range(c + 1, d), strict=True)
        yield b, d


def _shared_gaps(ours: Wording, theirs: Wording) -> Iterator[tuple[int, int]]:
    """Word boundaries that coincide in an alignment by letter, as word indices on each side."""
    # Wordings of single characters have no spelling to go by.
    if min(len(ours), len(theirs)) < 2 or max(map(len, ours + theirs)) == 1:
        return
    one, other = " ".join(ours), " ".join(theirs)
    letters, their_letters = iter(one), iter(other)
    left = right = 0
    for step in align(one, other, Split.CHARACTERS):
        is_gap = step != "I" and next(letters) == " "
        left += is_gap
        right += step != "D" and next(their_letters) == " "
        if is_gap and step == "C":
            yield left, right


def _overlapping(variants: Sequence[Variant]) -> Iterator[tuple[int, int, list[Variant]]]:
    """Sorted variants in groups, with the ends of each. Insertions at one place overlap."""
    group: list[Variant] = []
    end = 0
    for variant in variants:
        if group and not (variant.start < end or variant.end == group[0].start):
            yield group[0].start, end, group
            group = []
        group.append(variant)
        end = max(end, variant.end)
    if group:
        yield group[0].start, end, group


def _wordings(first: Wording, start: int, end: int, variants: Sequence[Variant]) -> list[Wording]:
    wordings = [first[start:end]]
    for number in sorted({variant.reference for variant in variants}):
        tokens: list[str] = []
        done = start
        for variant in variants:
            if variant.reference == number:
                tokens += (*first[done : variant.start], *variant.wording)
                done = variant.end
        wordings.append((*tokens, *first[done:end]))
    if len(variants) > 1 and end - start <= _LONGEST_MIXED:
        wordings += _mixtures(first, start, end, variants)
    return list(dict.fromkeys(wordings))


def _mixtures(first: Wording, start: int, end: int, variants: Sequence[Variant]) -> list[Wording]:
    """The ways through a slot that take any variants that do not overlap."""
    reaching: dict[int, list[Wording]] = {place: [] for place in range(start, end + 2)}
    reaching[start] = [()]
    for place in range(start, end + 1):
        ways = list(dict.fromkeys(reaching[place]))[:_MOST_MIXTURES]
        here = [variant for variant in variants if variant.start == place]
        ways += [way + each.wording for each in here if each.end == place for way in ways]
        for each in here:
            if each.end > place:
                reaching[each.end] += [way + each.wording for way in ways]
        reaching[place + 1] += [way + first[place : place + 1] for way in ways]
    return ways
