"""Finds the same pair in several results, whatever the order of their rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from polywer.scoring.results import Result


def line_up(results: Sequence[Result]) -> list[list[int | None]]:
    """For each pair, its position in each result, or None where a result lacks it."""
    rows: dict[Hashable, list[int | None]] = {}
    for at, result in enumerate(results):
        seen: Counter[Hashable] = Counter()
        for position, pair in enumerate(result.pairs):
            key = pair.id, pair.reference
            seen[key] += 1
            rows.setdefault((key, seen[key]), [None] * len(results))[at] = position
    return list(rows.values())


def pair_name(pair_id: str | None, position: int) -> str:
    """A pair without an id goes by its number."""
    return pair_id or str(position + 1)
