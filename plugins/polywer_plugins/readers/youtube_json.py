"""YouTube's captions in json3, or from youtube-transcript-api. `line` is the event's number."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import json_values, youtube
from polywer_plugins.readers.common.cues import Cue
from polywer_plugins.readers.common.times import time_in


def read(source: Source) -> Iterator[Segment]:
    def time(value: Any, number: int) -> float | None:
        return None if value is None else time_in(source, value, number, 1000)

    value = json_values.document(source)
    if isinstance(value, list):
        return youtube.speech(source, [_snippet(source, *each) for each in enumerate(value, 1)])
    events = json_values.members(value).get("events")
    if not isinstance(events, list):
        raise source.error('it has no list of "events". Download the captions again.')
    found = []
    for number, event in enumerate(events, 1):
        # An event without text only sets up a window.
        parts = event.get("segs", []) if isinstance(event, dict) else None
        if not isinstance(parts, list) or not all(map(_is_part, parts)):
            raise source.error('the event\'s "segs" should each have a text in "utf8".', number)
        pieces = [(part.get("utf8", ""), time(part.get("tOffsetMs"), number)) for part in parts]
        start, duration = (time(event.get(name), number) for name in ("tStartMs", "dDurationMs"))
        found.append(youtube.cue(number, start or 0.0, duration, pieces))
    return youtube.speech(source, found)


def _snippet(source: Source, number: int, snippet: Any) -> Cue:
    fields = json_values.members(snippet)
    if not isinstance(fields.get("text"), str):
        raise source.error('the caption has no "text".', number)
    start, duration = (time_in(source, fields.get(name), number) for name in ("start", "duration"))
    return youtube.cue(number, start, duration, [(fields["text"], None)])


def _is_part(part: Any) -> bool:
    return isinstance(part, dict) and isinstance(part.get("utf8", ""), str)
