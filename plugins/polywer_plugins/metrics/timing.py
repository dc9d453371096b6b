"""How far the hypothesis's times are from the reference's, where their words match."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from polywer.plugin import Figure, Metric, Observation, Option, PairView, Side, Sums, tally
from polywer_plugins.metrics.clock import duration, token_times
from polywer_plugins.metrics.counts import share

_MS_A_MINUTE = 60_000
_BIN_MS = 10


class _Point(NamedTuple):
    """Two matched tokens. `time` is the reference's, and it and `offset` are in milliseconds.

    stated: whether both times were given in the files, and not estimated within a segment.
    """

    reference: range
    hypothesis: range
    time: float
    offset: float
    stated: bool


def _first_tokens(side: Side) -> dict[int, bool]:
    """Maps each segment's first token to whether normalization dropped a word before it."""
    found = {}
    # For a segment without tokens, this finds the next segment's token. The next segment then
    # overwrites the entry.
    for start in side.joined.starts:
        token = bisect_left(side.sources, (start, 0))
        if token < len(side.sources):
            found[token] = any(map(str.isalnum, side.given[start : side.sources[token][0]]))
    return found


def _points(view: PairView) -> list[_Point]:
    """The hits that start a segment on both sides or, if there are none, on either side."""
    if "C" not in view.path:
        return []
    left, right = token_times(view.reference), token_times(view.hypothesis)
    left_firsts, right_firsts = map(_first_tokens, (view.reference, view.hypothesis))
    points = []
    for operation, ones, others in view.steps():
        opens = left_firsts.get(ones.start), right_firsts.get(others.start)
        if operation == "C" and opens != (None, None):
            one, other = left[ones.start], right[others.start]
            if one and other:
                offset = round(1000 * (other[0] - one[0]), 3)
                points.append(_Point(ones, others, 1000 * one[0], offset, opens[0] == opens[1]))
    return [point for point in points if point.stated] or points


def _observe(tolerance: float, view: PairView) -> Iterator[Observation]:
    points = _points(view)
    if not points:
        return
    # The slope is fitted within each recording, so that their constant offsets are no drift.
    middle = sum(point.time for point in points) / len(points)
    for reference, hypothesis, time, offset, stated in points:
        minutes = (time - middle) / _MS_A_MINUTE
        within = abs(offset) <= round(1000 * tolerance, 3)
        sums = {
            "matched": 1,
            "estimated": int(not stated),
            "within": int(within),
            "time_by_offset": minutes * (offset - points[0].offset),
            "time_squared": minutes**2,
            f"offset:{_bin(offset)}": 1,
        }
        label = "" if within else f"{abs(offset):,.0f} ms {'late' if offset > 0 else 'early'}"
        yield Observation(sums, view, reference, hypothesis, label)


def _bin(offset: float) -> int:
    """The histogram bin of an offset: rounded to 10 ms, or to three digits from 10 s on."""
    return int(round(offset, min(-1, 3 - len(str(int(abs(offset)))))))


def _quantile(
    counts: Mapping[int, float], fraction: float, *, smooth: bool = False
) -> float | None:
    """A quantile of a histogram. `smooth` interpolates within the bin."""
    left = fraction * sum(counts.values())
    for value, count in sorted(counts.items()):
        left -= count
        if count > 0 and left <= 1e-9:
            return value + _BIN_MS * (0.5 + left / count) if smooth else float(value)
    return None


def _offsets(sums: Sums) -> dict[int, float]:
    return {int(offset): count for offset, count in tally(sums, "offset").items()}


def _absolute_quantile(sums: Sums, fraction: float = 0.5, *, smooth: bool = False) -> float | None:
    """A quantile of the offsets without their signs."""
    sizes: dict[int, float] = defaultdict(int)
    for offset, count in _offsets(sums).items():
        sizes[abs(offset)] += count
    return _quantile(sizes, fraction, smooth=smooth)


def _figures(sums: Sums, options: Mapping[str, Any]) -> Iterator[Figure]:
    yield Figure("median", _absolute_quantile(sums), "ms")
    yield Figure("p95", _absolute_quantile(sums, 0.95), "ms")
    yield Figure("shift", _quantile(_offsets(sums), 0.5), "ms")
    yield Figure("drift", share(sums["time_by_offset"], sums["time_squared"]), "ms/min")
    yield Figure("within", share(sums["within"], sums["matched"]))
    yield Figure("tolerance", round(1000 * options["tolerance"], 3), "ms")
    yield Figure("matched", sums["matched"], "")
    yield Figure("estimated", sums["estimated"], "")


_tolerance = partial(duration, "timing.tolerance")
TIMING = Metric(
    name="timing",
    summary="median time offset: how early or late the matched words or cues start",
    options={"tolerance": Option(0.2, "the offset in seconds that is on time", parse=_tolerance)},
    unit="main",
    needs=("times",),
    observe=lambda settings: partial(_observe, settings["tolerance"]),
    sums=("matched", "estimated", "within", "time_by_offset", "time_squared"),
    rate=_absolute_quantile,
    smooth_rate=partial(_absolute_quantile, smooth=True),
    rate_unit="ms",
    undefined="no word with a time matches one on the other side",
    figures=_figures,
)
