"""Vosk: one result, all that a recognizer printed, or the JSON of vosk-transcriber."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
    best,
    each,
    finals,
    first,
    only,
    text,
)

_WORD = Layout("word text")
_MEMBERS = {"text", "result", "partial", "partial_result", "alternatives", "spk", "spk_frames"}


def owns(message: Json) -> bool:
    if "terms" in first(message, "monologues"):
        return True
    heard = first(message, "alternatives") or message
    if isinstance(heard.get("text"), str):
        return first(heard, "result").keys() >= {"word", "start"} or message.keys() <= _MEMBERS
    return isinstance(message.get("partial"), str) and message.keys() <= _MEMBERS


def speech(messages: list[Json]) -> Iterator[Segment]:
    if "monologues" in messages[0]:
        for turn in each(only(messages), "monologues"):
            yield from _WORD.all(each(turn, "terms"))
        return
    for message in finals(messages, lambda message: "partial" not in message):
        heard = best(message) or message
        yield from timed(Segment(text(heard, "text")), _WORD.all(each(heard, "result")))
