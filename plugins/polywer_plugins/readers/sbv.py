"""YouTube's SBV: two times with a comma between them, and text."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues
from polywer_plugins.readers.common.times import time_in

_TIMING = re.compile(r"\s*(\d+:\d\d:\d\d\.\d+)\s*,\s*(\d+:\d\d:\d\d\.\d+)\s*")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d\d:[\d.]*(?:,\S*)?\s*")


def read(source: Source) -> Iterator[Segment]:
    found: list[cues.Cue] = []
    for number, line in enumerate(source.lines(), 1):
        if times := _TIMING.fullmatch(line):
            start, end = (time_in(source, time, number) for time in times.groups())
            found.append(cues.Cue(number, start, end))
        elif found and not _BROKEN_TIMING.fullmatch(line):
            found[-1].lines += line.split("[br]")
        elif line.strip():
            raise source.error("a cue should open with times like 0:00:01.000,0:00:02.500.", number)
    return cues.speech(source, found)
