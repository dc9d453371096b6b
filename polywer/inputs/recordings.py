"""Groups timed segments by recording, and shares words out among turns."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from polywer.values.segments import Segment


def group(segments: Iterable[Segment], *, by_channel: bool) -> dict[str, list[Segment]]:
    """Each recording's segments in order of time. Channels are named in any letter case."""
    groups: dict[str, list[Segment]] = {}
    for segment in segments:
        key = segment.recording or segment.id or ""
        if by_channel:
            key += f" {(segment.channel or '').upper()}"
        groups.setdefault(key, []).append(segment)
    for members in groups.values():
        if all(segment.start is not None for segment in members):
            members.sort(key=lambda segment: segment.start or 0.0)
    return groups


def is_timeline(segments: Iterable[Segment]) -> bool:
    """Whether the segments have places in their recordings, unlike clips that each start anew."""
    starts = [(segment.recording, segment.start) for segment in segments]
    return all(start is not None for _, start in starts) and 10 * len(set(starts)) > 9 * len(starts)


def channels(segments: Iterable[Segment]) -> set[str]:
    return {segment.channel.upper() for segment in segments if segment.channel}


def share_out(
    turns: Sequence[Segment], words: Sequence[Segment]
) -> Iterator[tuple[Segment, Sequence[Segment]]]:
    """Each turn with its words, by sclite's rule.

    A turn takes the next words until one has its middle at or after the turn's end, so a word in a
    pause goes to the turn after it. The last turn takes all that are left.
    """
    first = 0
    for turn in turns:
        last = len(words) if turn is turns[-1] else first
        while last < len(words) and _middle(words[last]) < (turn.end or 0.0):
            last += 1
        if not turn.ignored:
            yield turn, words[first:last]
        first = last


def outside_ignored(turns: Sequence[Segment], segments: Sequence[Segment]) -> Sequence[Segment]:
    """The segments whose middles lie in no turn that is to be ignored."""
    ignored = [t for t in turns if t.ignored and t.start is not None and t.end is not None]
    if not ignored:
        return segments
    by_channel = len(channels(turns)) > 1
    timed = sorted((each for each in segments if each.start is not None), key=_middle)
    left_out = set()
    for turn in ignored:
        first, end = (bisect_left(timed, at or 0.0, key=_middle) for at in (turn.start, turn.end))
        for segment in timed[first:end]:
            if not by_channel or len(channels((turn, segment))) < 2:
                left_out.add(id(segment))
    return [segment for segment in segments if id(segment) not in left_out]


def _middle(segment: Segment) -> float:
    start = segment.start or 0.0
    return (start + (start if segment.end is None else segment.end)) / 2
