"""Puts what several channels or speakers say into one order."""

from collections.abc import Iterable, Sequence

from polywer.plugin import Segment

_PAUSE_SECONDS = 0.5


def in_turns(streams: Iterable[Sequence[Segment]]) -> list[Segment]:
    """Merges the streams in order of time.

    A turn lasts until its speaker pauses, so the words of people who talk at once are not mixed.
    """
    turns: list[tuple[float, list[Segment]]] = []
    for stream in streams:
        end = None
        for segment in stream:
            start = segment.end if segment.start is None else segment.start
            if end is None or (start is not None and start - end >= _PAUSE_SECONDS):
                segment.attached = False
                turns.append((start or 0.0, []))
            turns[-1][1].append(segment)
            end = segment.end or start or end or 0.0
    turns.sort(key=lambda turn: turn[0])
    return [segment for _, turn in turns for segment in turn]
