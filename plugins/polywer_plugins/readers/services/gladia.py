"""Gladia: results of recordings, live sessions, and the format of its first API."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
    WrongLayout,
    check_status,
    each,
    finals,
    first,
    get,
    has,
    only,
    text,
)

_PART = Layout("text transcription word", "start time_begin", "end time_end")


def owns(message: Json) -> bool:
    return (
        _transcription(message) is not None
        or get(message, "data", "utterance") is not None
        or has(first(message, "prediction"), "time_begin")
        or (get(message, "kind") in ("pre-recorded", "live") and has(message, "status"))
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    live = [get(message, "data") for message in messages if get(message, "type") == "transcript"]
    if live:
        # The transcript that ends a session repeats these.
        utterances = [get(data, "utterance") for data in finals(live, _is_final)]
    else:
        check_status(only(messages), "done")
        transcription = _transcription(messages[0])
        utterances = each(transcription, "utterances") or each(messages[0], "prediction")
        if not utterances:
            utterances = [{"text": text(transcription, "full_transcript")}]
    for utterance in utterances:
        if not isinstance(utterance, dict):
            raise WrongLayout("'utterance' should be an object")
        yield from timed(_PART.one(utterance), _PART.all(each(utterance, "words")))


def _is_final(data: Json) -> Any:
    return get(data, "is_final")


def _transcription(message: Json) -> Json | None:
    for holder in (message, *(get(message, name) for name in ("result", "payload", "data"))):
        found = get(holder, "transcription")
        if isinstance(found, dict) and has(found, "full_transcript", "utterances"):
            return found
    return None
