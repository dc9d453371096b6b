"""When each token was said."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate, groupby, pairwise
from typing import Any

from polywer.plugin import SettingsError, Side

# Times that are equal in decimal must stay equal in binary.
DIGITS = 9
_DURATION = re.compile(r"(\d+\.?\d*|\.\d+)(?:e-\d+)?(?=\s*(ms|s)?$)")


def duration(name: str, given: Any) -> float:
    """Seconds, from a number or from text such as 5, 0.5s or 250ms."""
    match = _DURATION.match(str(given).strip())
    if match is None:
        raise SettingsError(f"{name} must be a time such as 5s or 250ms, not {given!r:.40}.")
    return float(match[0]) / (1000 if match[2] == "ms" else 1)


def token_times(side: Side) -> list[tuple[float, float] | None]:
    """Each segment's time, shared among its tokens by their lengths. None where it has no time."""
    times: list[tuple[float, float] | None] = []
    segments, edges = side.segments, side.joined.starts[1:]
    # A reading can make tokens of words from several segments.
    segment_ranges = [
        (first := bisect_right(edges, start), bisect_right(edges, end - 1, first))
        for start, end in side.sources
    ]
    for (first, last), run in groupby(segment_ranges):
        tokens = side.tokens[len(times) : len(times) + len(list(run))]
        start, end = segments[first].start, segments[last].end
        if start is None:
            times += [None] * len(tokens)
            continue
        pace = max((start if end is None else end) - start, 0) / (sum(map(len, tokens)) or 1)
        times += pairwise([start + pace * done for done in accumulate(map(len, tokens), initial=0)])
    return times
