"""Gladia: results of recordings, live sessions, and the format of its first API."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_PART = Layout("text transcription word", "start time_begin", "end time_end")


def owns(message: Json) -> bool:
    return (
        bool(_transcription(message))
        or message.get("data", "utterance") is not None
        or message.first("prediction").has("time_begin")
        or (message.get("kind") in ("pre-recorded", "live") and message.has("status"))
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if live := [message.at("data") for message in messages if message.get("type") == "transcript"]:
        # The transcript that ends a session repeats these.
        ended = finals(live, lambda data: data.get("is_final"))
        utterances = [data.at("utterance") for data in ended]
    else:
        response = only(messages, status="done")
        utterances = _transcription(response).each("utterances") or response.each("prediction")
        if not utterances:
            yield from timed(Segment(_transcription(response).text("full_transcript")), [])
    for utterance in utterances:
        yield from timed(_PART.segment(utterance), _PART.segments(utterance.each("words")))


def _transcription(message: Json) -> Json:
    for holder in (message, *map(message.at, ("result", "payload", "data"))):
        if holder.at("transcription").has("full_transcript", "utterances"):
            return holder.at("transcription")
    return Json(None)
