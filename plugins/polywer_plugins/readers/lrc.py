"""LRC lyrics: tags such as [ar:Artist], and lines that open with one time or several."""

import re
from collections.abc import Iterator
from itertools import pairwise

from polywer.plugin import Fit, Segment, Source, seconds
from polywer_plugins.readers.common import cues
from polywer_plugins.readers.common.times import time_in

_TIME = r"(\d{1,3}:\d\d)(?:[.:](\d{1,3}))?"
_STAMP = re.compile(rf"\s*\[{_TIME}\]")
_WORD_STAMP = re.compile(rf"[<\[]{_TIME}[>\]]")
_TAG = re.compile(r"\[([a-zA-Z#_]+):(.*)\]")
_USUAL_TAGS = {"ar", "ti", "al", "au", "by", "re", "ve", "length", "offset"}


def recognize(source: Source) -> Fit:
    """Without its tags or its suffix, this is a plain text with timestamps."""
    if not source.head or not source.head[0].lstrip().startswith("["):
        return Fit.NO
    tags = (_TAG.fullmatch(line.strip()) for line in source.head[:20])
    is_own = source.suffix == ".lrc" or any(tag and tag[1].lower() in _USUAL_TAGS for tag in tags)
    return Fit.CERTAIN if is_own and any(map(_STAMP.match, source.head)) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    found: list[cues.Cue] = []
    size = 0
    early = 0.0  # a positive offset shows the lyrics sooner
    for number, line in enumerate(source.lines(), 1):
        starts, at = [], 0
        while stamp := _STAMP.match(line, at):
            starts.append(_seconds(stamp[1], stamp[2]) - early)
            at = stamp.end()
        if starts:
            # A line counts once for each of its times.
            source.must_fit_in_memory(size := size + len(starts) * len(line))
            found += [_cue(number, start, line[at:], start - starts[0] - early) for start in starts]
        elif tag := _TAG.fullmatch(line.strip()):
            if tag[1].lower() == "offset":
                early = time_in(source, tag[2].strip() or 0, number, 1000)
        elif line.strip():
            raise source.error("the line should open with a time, such as [01:02.50].", number)
    found = cues.in_order(found)
    for cue, following in pairwise(found):
        cue.end = following.start
    if 3 * sum(cue.start == cue.end for cue in found) > len(found):
        raise source.error(
            "its times each have two lines, as with a translation. Save the sung lines alone."
        )
    return cues.speech(source, found)


def _cue(number: int, start: float, written: str, shift: float) -> cues.Cue:
    """The cue for one line, with timed words if it is in the enhanced format."""
    opening, *rest = _WORD_STAMP.split(written)
    texts = [opening, *rest[2::3]]
    times = [start, *(_seconds(*time) + shift for time in zip(rest[::3], rest[1::3], strict=True))]
    words = [
        Segment(text.strip(), None, begins, ends)
        for text, begins, ends in zip(texts, times, [*times[1:], None], strict=True)
        if rest and text.strip()
    ]
    return cues.Cue(number, start, None, ["".join(texts)], None, words)


def _seconds(clock: str, fraction: str | None) -> float:
    return seconds(f"{clock}.{fraction or 0}") or 0.0
