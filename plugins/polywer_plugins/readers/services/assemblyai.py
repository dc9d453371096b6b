"""AssemblyAI: transcripts, their sentences and paragraphs, and streams."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_WORD = Layout("text", clock=MILLISECONDS)
_PARTS = ("utterances", "sentences", "paragraphs")
_TURN_EVENTS = ("Turn", "SpeakerRevision")


def owns(message: Json) -> bool:
    if (
        message.get("type") in _TURN_EVENTS
        or message.get("message_type") in ("PartialTranscript", "FinalTranscript")
        or (message.has("status") and message.has("audio_url"))
    ):
        return True
    holders = (message, *map(message.first, _PARTS))
    word = next(filter(None, (each.first("words") for each in holders)), Json(None))
    # Other programs list words in the same way, but in seconds.
    in_milliseconds = all(str(word.get(edge)).isdigit() for edge in ("start", "end"))
    return in_milliseconds and word.members.keys() >= {"text", "confidence"}


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].get("type") in _TURN_EVENTS:
        yield from _turns(messages)
        return
    if messages[0].has("message_type"):
        parts = finals(messages, lambda each: each.get("message_type") == "FinalTranscript")
    else:
        response = only(messages, status="completed")
        parts = next(filter(None, map(response.each, _PARTS)), [response])
    for part in parts:
        # The text is null where nothing was said.
        if part.get("text") is not None or part.each("words"):
            yield from timed(_WORD.segment(part), _WORD.segments(part.each("words")))


def _turns(messages: list[Json]) -> Iterator[Segment]:
    """A turn is sent as it grows, again when it is formatted, and again if its speakers change."""
    sent = [message for message in messages if message.get("type") == "Turn"]
    ended = finals(sent, lambda turn: turn.get("end_of_turn"))
    turns = {turn.label("turn_order"): turn for turn in ended}
    for message in messages:
        for revision in message.each("revisions"):
            if turn := turns.get(revision.label("turn_order")):
                turn.members.update((k, v) for k, v in revision.members.items() if v)
    for turn in turns.values():
        whole = Segment(turn.text("transcript"), speaker=turn.label("speaker_label"))
        yield from timed(whole, _WORD.segments(turn.each("words")))
