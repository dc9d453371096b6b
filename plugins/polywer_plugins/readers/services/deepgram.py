"""Deepgram: responses to files, streams, and the turns of Flux."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
    Json,
    Layout,
    best,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    text,
)

_WORD = Layout("word")
_PUNCTUATED = Layout("punctuated_word")


def owns(message: Json) -> bool:
    return (
        has(first(message, "results", "channels"), "alternatives")
        or isinstance(get(message, "channel", "alternatives"), list)
        or get(message, "type") == "TurnInfo"
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "results"):
        for number, channel in enumerate(each(only(messages), "results", "channels")):
            if heard := best(channel):
                yield from _timed(heard, str(number))
    elif has(messages[0], "channel"):
        for message in finals(messages, lambda message: get(message, "is_final") is not False):
            index = get(message, "channel_index")  # the channel, and how many there are
            name = label(index[0]) if isinstance(index, list) and index else None
            if heard := best(get(message, "channel")):
                yield from _timed(heard, name)
    else:
        for turn in finals(messages, lambda turn: get(turn, "event") == "EndOfTurn"):
            yield from _timed(turn, None)


def _timed(heard: Json, channel: str | None) -> list[Segment]:
    start, end = (SECONDS(get(heard, f"audio_window_{edge}")) for edge in ("start", "end"))
    whole = Segment(text(heard, "transcript"), start=start, end=end, channel=channel)
    layout = _PUNCTUATED if get(first(heard, "words"), "punctuated_word") else _WORD
    return timed(whole, layout.all(each(heard, "words")))
