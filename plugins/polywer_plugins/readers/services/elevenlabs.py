"""ElevenLabs Scribe: responses with one channel or several, webhooks and streams."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    text,
)

_WORD = Layout("text", speaker="speaker_id", channel="channel_index")
_KINDS = ("word", "spacing", "audio_event")
# How far ahead in the text the next listed word is looked for.
_REACH = 200
_COMMITTED = "committed_transcript"
_WITH_TIMES = "committed_transcript_with_timestamps"


def owns(message: Json) -> bool:
    if get(message, "message_type") in ("partial_transcript", _COMMITTED, _WITH_TIMES):
        return True
    response = _response(message)
    response = first(response, "transcripts") or response
    word = first(response, "words")
    if word:
        return "text" in word and word.get("type") in _KINDS
    return all(has(response, name) for name in ("language_code", "language_probability", "text"))


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "message_type"):
        # With timestamps, each text is committed twice.
        kinds = [get(message, "message_type") for message in messages]
        kind = _WITH_TIMES if _WITH_TIMES in kinds else _COMMITTED
        for message in finals(messages, lambda message: get(message, "message_type") == kind):
            yield from _transcript(message, None)
        return
    response = _response(only(messages))
    for number, channel in enumerate(each(response, "transcripts") or [response]):
        yield from _transcript(channel, label(get(channel, "channel_index")) or str(number))


def _response(message: Json) -> Json:
    sent = get(message, "data", "transcription")
    return sent if isinstance(sent, dict) else message


def _transcript(transcript: Json, channel: str | None) -> list[Segment]:
    """The text holds the sound events too, and only the list of words tells them from speech."""
    items = each(transcript, "words")
    whole = text(transcript, "text") if has(transcript, "text") else ""
    whole = whole or "".join(text(item, "text") for item in items)
    spoken, done, reached = [], 0, 0
    kinds = [item.get("type") for item in items]
    for item in items if "audio_event" in kinds else ():
        written = text(item, "text").strip()
        if (found := whole.find(written, reached, reached + len(written) + _REACH)) >= 0:
            reached = found + len(written)
            if item.get("type") == "audio_event":
                spoken.append(whole[done:found].strip())
                done = reached
    whole = join_words([*spoken, whole[done:].strip()])
    words = _WORD.all([item for item, kind in zip(items, kinds, strict=True) if kind == "word"])
    return timed(Segment(whole, channel=channel), words)
