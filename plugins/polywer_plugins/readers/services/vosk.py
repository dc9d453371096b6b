"""Vosk: one result, or all that a recognizer printed."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import Json, Layout, best, each, finals, first, text

_WORD = Layout("word")
_MEMBERS = {"text", "result", "partial", "partial_result", "alternatives", "spk", "spk_frames"}


def owns(message: Json) -> bool:
    if not message or not message.keys() <= _MEMBERS:
        return False
    return isinstance(message.get("result", []), list) and (
        isinstance(message.get("text", message.get("partial")), str)
        or "text" in first(message, "alternatives")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    for message in finals(messages, lambda message: "partial" not in message):
        heard = best(message) or message
        yield from timed(Segment(text(heard, "text")), _WORD.all(each(heard, "result")))
