"""Deepgram: responses to files, streams, and the turns of Flux."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_WORD = Layout("word")
_PUNCTUATED = Layout("punctuated_word")
_ALTERNATIVE = Layout("transcript", "audio_window_start", "audio_window_end")


def owns(message: Json) -> bool:
    return (
        message.first("results", "channels").has("alternatives")
        or isinstance(message.get("channel", "alternatives"), list)
        or message.get("type") == "TurnInfo"
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("results"):
        for number, channel in enumerate(only(messages).each("results", "channels")):
            yield from _timed(channel.best(), str(number))
    elif messages[0].has("channel"):
        for message in finals(messages, lambda message: message.get("is_final") is not False):
            index = message.get("channel_index")  # the channel, and how many there are
            name = str(index[0]) if isinstance(index, list) and index else None
            yield from _timed(message.at("channel").best(), name)
    else:
        for turn in finals(messages, lambda turn: turn.get("event") == "EndOfTurn"):
            yield from _timed(turn, None)


def _timed(heard: Json, channel: str | None) -> list[Segment]:
    if not heard:
        return []
    whole = _ALTERNATIVE.segment(heard)
    whole.channel = channel
    layout = _PUNCTUATED if heard.first("words").get("punctuated_word") else _WORD
    return timed(whole, layout.segments(heard.each("words")))
