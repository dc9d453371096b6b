"""OpenAI's diarized JSON, and the events of its streams. Its other JSON is Whisper's."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_SEGMENT = Layout("text transcript")
_DIARIZED = "transcript.text.segment"
_DONE = ("transcript.text.done", "conversation.item.input_audio_transcription.completed")
_DELTAS = ("transcript.text.delta", "conversation.item.input_audio_transcription.delta")


def owns(message: Json) -> bool:
    if message.get("type") in (_DIARIZED, *_DONE, *_DELTAS):
        return True
    segment = message.first("segments")
    is_diarized = segment.get("type") == _DIARIZED or str(segment.get("id")).startswith("seg_")
    return is_diarized and segment.has("speaker")


def speech(messages: list[Json]) -> Iterator[Segment]:
    # The whole text has the speakers' names in it, so the segments are read where there are any.
    if messages[0].has("segments"):
        parts = only(messages).each("segments")
    else:
        parts = [message for message in messages if message.get("type") == _DIARIZED]
    for part in parts or finals(messages, lambda message: message.get("type") in _DONE):
        yield from timed(_SEGMENT.segment(part), [])
