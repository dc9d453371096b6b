"""Vosk: one result, all that a recognizer printed, or the JSON of vosk-transcriber."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_WORD = Layout("word text")
_MEMBERS = {"text", "result", "partial", "partial_result", "alternatives", "spk", "spk_frames"}


def owns(message: Json) -> bool:
    if message.first("monologues").has("terms"):
        return True
    heard = message.first("alternatives") or message
    has_no_others = message.members.keys() <= _MEMBERS
    if isinstance(heard.get("text"), str):
        return has_no_others or heard.first("result").members.keys() >= {"word", "start"}
    return has_no_others and isinstance(message.get("partial"), str)


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("monologues"):
        for turn in only(messages).each("monologues"):
            yield from _WORD.segments(turn.each("terms"))
        return
    for message in finals(messages, lambda message: not message.has("partial")):
        heard = message.best() or message
        yield from timed(Segment(heard.text("text")), _WORD.segments(heard.each("result")))
