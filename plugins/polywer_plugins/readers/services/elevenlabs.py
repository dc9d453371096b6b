"""ElevenLabs Scribe: responses with one channel or several, webhooks and streams."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_WORD = Layout("text", speaker="speaker_id", channel="channel_index")
_KINDS = ("word", "spacing", "audio_event")
# How far ahead in the text the next listed word is looked for.
_REACH = 200
_COMMITTED = "committed_transcript"
_WITH_TIMES = "committed_transcript_with_timestamps"


def owns(message: Json) -> bool:
    if message.get("message_type") in ("partial_transcript", _COMMITTED, _WITH_TIMES):
        return True
    response = _response(message).first("transcripts") or _response(message)
    if word := response.first("words"):
        return word.has("text") and word.get("type") in _KINDS
    return all(map(response.has, ("language_code", "language_probability", "text")))


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("message_type"):
        # With timestamps, each text is committed twice.
        kinds = [message.get("message_type") for message in messages]
        kind = _WITH_TIMES if _WITH_TIMES in kinds else _COMMITTED
        for message in finals(messages, lambda message: message.get("message_type") == kind):
            yield from _transcript(message, None)
        return
    response = _response(only(messages))
    for number, channel in enumerate(response.each("transcripts") or [response]):
        yield from _transcript(channel, channel.label("channel_index") or str(number))


def _response(message: Json) -> Json:
    return message.at("data", "transcription") or message


def _transcript(transcript: Json, channel: str | None) -> list[Segment]:
    items = transcript.each("words")
    text = transcript.text("text") if transcript.has("text") else ""
    text = text or "".join(item.text("text") for item in items)
    kinds = [item.get("type") for item in items]
    words = (item for item, kind in zip(items, kinds, strict=True) if kind == "word")
    if "audio_event" in kinds:
        text = _without_events(text, items)
    return timed(Segment(text.strip(), channel=channel), _WORD.segments(words))


def _without_events(text: str, items: list[Json]) -> str:
    """The text holds the sound events too, and only the list of words tells them from speech."""
    spoken, done, reached = [], 0, 0
    for item in items:
        written = item.text("text").strip()
        if (found := text.find(written, reached, reached + len(written) + _REACH)) >= 0:
            reached = found + len(written)
            if item.get("type") == "audio_event":
                spoken.append(text[done:found].strip())
                done = reached
    return join_words([*spoken, text[done:].strip()])
