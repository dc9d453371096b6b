"""Puts the channels of a response into one transcript."""

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common.timed_words import letters
from polywer_plugins.readers.common.turns import in_turns

# Speechmatics' and Azure's labels for a voice that they did not identify.
_NOBODY = {None, "UU", "Unknown"}
_SAME_SECONDS = 0.1


def merge_channels(source: Source, segments: list[Segment]) -> list[Segment]:
    """The segments in order of time. Where there are several channels, each is its own speaker."""
    if all(segment.speaker in _NOBODY for segment in segments):
        for segment in segments:
            segment.speaker = None
    if len({segment.channel for segment in segments}) < 2:
        return segments
    channels: dict[str | None, list[Segment]] = {}
    for segment in segments:
        channels.setdefault(segment.channel, []).append(segment)
    one, *others = channels.values()
    if all(_is_copy(one, other) for other in others):
        source.note("every channel has the same words at the same times, so one was scored.")
        return one
    for segment in segments:
        # Services number the speakers of each channel afresh.
        names = dict.fromkeys(filter(None, (segment.channel, segment.speaker)))
        segment.speaker = "/".join(names) or None
    return in_turns(channels.values())


def _is_copy(one: list[Segment], other: list[Segment]) -> bool:
    """As when a mono recording was saved in stereo."""
    return len(one) == len(other) and all(
        letters(a.text) == letters(b.text)
        and a.start is not None
        and b.start is not None
        and abs(a.start - b.start) <= _SAME_SECONDS
        for a, b in zip(one, other, strict=True)
    )
