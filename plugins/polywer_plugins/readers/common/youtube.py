"""What YouTube's caption formats share: events of text, whose words may have their own times."""

from collections.abc import Iterator
from itertools import pairwise

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues


def cue(
    line: int, start: float, duration: float | None, pieces: list[tuple[str, float | None]]
) -> cues.Cue:
    """`pieces` are the event's text, each with its offset from `start` if it has one."""
    words = []
    if any(offset is not None for _, offset in pieces):
        words = [Segment(text.strip(), None, start + (offset or 0.0)) for text, offset in pieces]
        for word, following in pairwise(words):
            word.end = following.start
    text = "".join(text for text, _ in pieces).replace("\u200b", "")
    end = None if duration is None else start + duration
    return cues.Cue(line, start, end, text.strip().split("\n"), None, words)


def speech(source: Source, found: list[cues.Cue]) -> Iterator[Segment]:
    # Styled captions draw one text several times over, for its outline and shadow.
    worded = list({(c.start, c.end, *c.lines): c for c in found if any(c.lines)}.values())
    # An automatic caption stays on screen while the next is spoken.
    for one, following in pairwise(worded):
        if (one.start or 0.0) < (following.start or 0.0) < (one.end or 0.0):
            one.end = following.start
    return cues.speech(source, worded)
