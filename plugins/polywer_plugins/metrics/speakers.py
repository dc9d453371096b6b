"""cpWER and tcpWER: each speaker's words against those of the speaker who fits them best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from polywer.plugin import (
    Each,
    Figure,
    InputError,
    Metric,
    Observation,
    Observe,
    Option,
    PairView,
    Segment,
    Settings,
    Side,
    Sums,
    align_timed,
    tally,
)
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.clock import DIGITS, duration, token_times
from polywer_plugins.metrics.counts import COUNTS, LABELS, STEP_SUMS

MOST_SPEAKERS = 100
NOBODY = "nobody"
_SPEAKERS = ("speakers", "missed_speakers", "extra_speakers")

Turns = list[Segment]
# Aligns two speakers' words. Its cost is never below that of the unconstrained alignment.
_Aligner = Callable[[PairView], str]


def _observe(name: str, aligner: _Aligner, view: PairView) -> Iterator[Observation | Each]:
    for reference, hypothesis in recordings(view, name):
        speakers, heard = by_speaker(reference), by_speaker(hypothesis)
        missed, extra = max(len(speakers) - len(heard), 0), max(len(heard) - len(speakers), 0)
        numbers = dict(zip(_SPEAKERS, (len(speakers), missed, extra), strict=True))
        yield Observation(numbers, view, range(0), range(0))
        for part, path in _assigned(view, speakers + [[]] * extra, heard + [[]] * missed, aligner):
            paired = " → ".join(
                str(side.segments[0].speaker) if side.segments else NOBODY
                for side in (part.reference, part.hypothesis)
            )
            yield Observation({f"paired:{paired}": 1}, part, range(0), range(0))
            yield from observe_steps(part, path, paired)


def has_recording_ids(view: PairView) -> bool:
    """One file may hold several recordings, and a speaker's label holds only within its own."""
    return all(each.recording for each in (*view.reference.segments, *view.hypothesis.segments))


def recordings(view: PairView, metric: str) -> list[tuple[Turns, Turns]]:
    """Both sides of each recording: the segments that have words, in order of time.

    Raises `InputError` if a segment has no speaker, or a recording has too many.
    """
    sides = view.reference, view.hypothesis
    for side in sides:
        side.require("speakers", metric)
    named = has_recording_ids(view)
    left, right = (_by_recording(side, named) for side in sides)
    if len(left) == len(right) == 1:
        right = dict(zip(left, right.values(), strict=True))
    return [(left.get(name, []), right.get(name, [])) for name in {**left, **right}]


def _by_recording(side: Side, named: bool) -> dict[str | None, Turns]:
    segments = [segment for segment in side.segments if segment.text.strip()]
    if all(segment.start is not None for segment in segments):
        segments.sort(key=lambda segment: segment.start or 0.0)
    found: dict[str | None, Turns] = {}
    for segment in segments:
        found.setdefault(segment.recording if named else None, []).append(segment)
    for turns in found.values():
        if len({segment.speaker for segment in turns}) > MOST_SPEAKERS:
            raise InputError(
                f"{turns[0].file or side.role}: a recording may have {MOST_SPEAKERS} speakers, and "
                "this has more. Give each recording its own file, or a recording_id column."
            )
    return found


def by_speaker(segments: Turns) -> list[Turns]:
    """Each speaker's segments, in the order in which the speakers first speak."""
    found: dict[str | None, Turns] = {}
    for segment in segments:
        found.setdefault(segment.speaker, []).append(segment)
    return list(found.values())


def _assigned(
    view: PairView, speakers: Sequence[Turns], heard: Sequence[Turns], aligner: _Aligner
) -> Iterator[tuple[PairView, str]]:
    """Pairs the speakers off for the fewest errors, and then the most hits.

    The costs start as lower bounds, from alignments that ignore times. Only the chosen pairs are
    aligned by `aligner`. Once an assignment has only exact costs, no other can be cheaper.
    """
    import numpy as np
    from lap import lapjv

    untimed = [[view.part(one, other).path for other in heard] for one in speakers]
    # A power of two scales without rounding. lapjv takes a cost of a million to be infinite.
    longest = 2 ** sum(max(map(len, row)) for row in untimed).bit_length()

    def cost(path: str) -> float:
        hits = path.count("C")
        return float(len(path) - hits - hits / longest) / float(longest)

    costs = np.array([list(map(cost, row)) for row in untimed])
    exact: dict[tuple[int, int], tuple[PairView, str]] = {}
    while True:
        chosen = list(enumerate(lapjv(costs, return_cost=False)[0].tolist()))
        if all(place in exact for place in chosen):
            return (exact[place] for place in chosen)
        for row, column in set(chosen) - exact.keys():
            part = view.part(speakers[row], heard[column])
            path = aligner(part)
            exact[row, column], costs[row, column] = (part, path), cost(path)


def observe_steps(part: PairView, path: str, whose: str) -> Iterator[Observation | Each]:
    """The hits and the errors on one speaker's path. `whose` goes into the errors' labels."""
    for operation, reference, hypothesis in part.steps(path, hits=False):
        label = f"{LABELS[operation]}, {whose}"
        yield Observation(STEP_SUMS[operation], part, reference, hypothesis, label)
    yield Each(STEP_SUMS["C"], part, counts.hit_tokens(path))


def _timed_path(collar: float, part: PairView) -> str:
    """As in meeteval: reference tokens are intervals, hypothesis tokens midpoints ± `collar`."""
    spans = filter(None, token_times(part.reference))
    middles = ((start + end) / 2 for start, end in filter(None, token_times(part.hypothesis)))
    return align_timed(
        part.reference.tokens,
        part.hypothesis.tokens,
        [(round(start, DIGITS), round(end, DIGITS)) for start, end in spans],
        [(round(middle - collar, DIGITS), round(middle + collar, DIGITS)) for middle in middles],
    )


def _observe_timed(settings: Settings) -> Observe:
    aligner = partial(_timed_path, settings["collar"])

    def observe(view: PairView) -> Iterator[Observation | Each]:
        for side in view.reference, view.hypothesis:
            side.require("times", "tcpwer")
            side.require("end times", "tcpwer")
        return _observe("tcpwer", aligner, view)

    return observe


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    yield from (Figure(name, sums[name], "") for name in _SPEAKERS)
    yield counts.most_first("paired", tally(sums, "paired"))


CPWER = Metric(
    name="cpwer",
    summary="concatenated minimum-permutation error rate: words given to the wrong speaker count",
    unit="main",
    needs=("speakers",),
    observe=lambda _: partial(_observe, "cpwer", lambda part: part.path),
    sums=(*COUNTS, *_SPEAKERS),
    details=("paired",),
    rate=counts.error_rate,
    figures=_figures,
)
TCPWER = replace(
    CPWER,
    name="tcpwer",
    summary="time-constrained cpWER: words further apart than the collar cannot match",
    options={"collar": Option(5.0, "in seconds", parse=partial(duration, "tcpwer.collar"))},
    needs=("speakers", "times"),
    observe=_observe_timed,
)
