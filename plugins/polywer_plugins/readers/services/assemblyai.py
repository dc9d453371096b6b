"""AssemblyAI: transcripts, their sentences and paragraphs, and streams."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    Json,
    Layout,
    check_status,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    text,
)

_WORD = Layout("text", clock=MILLISECONDS)
_PARTS = ("utterances", "sentences", "paragraphs")
_TRANSCRIPTS = ("PartialTranscript", "FinalTranscript")


def owns(message: Json) -> bool:
    if get(message, "type") in ("Turn", "SpeakerRevision"):
        return True
    if get(message, "message_type") in _TRANSCRIPTS:
        return True
    if has(message, "status") and has(message, "audio_url"):
        return True
    parts = (first(message, name) for name in _PARTS)
    word = first(message, "words") or next((first(part, "words") for part in parts if part), {})
    # Other programs list words in the same way, but in seconds.
    in_milliseconds = all(str(word.get(edge)).isdigit() for edge in ("start", "end"))
    return in_milliseconds and word.keys() >= {"text", "confidence"}


def speech(messages: list[Json]) -> Iterator[Segment]:
    if get(messages[0], "type") in ("Turn", "SpeakerRevision"):
        yield from _turns(messages)
        return
    if has(messages[0], "message_type"):
        parts = finals(messages, lambda each: get(each, "message_type") == "FinalTranscript")
    else:
        check_status(only(messages), "completed")
        parts = next(filter(None, (each(messages[0], name) for name in _PARTS)), messages)
    for part in parts:
        # The text is null where nothing was said.
        if get(part, "text") is not None or each(part, "words"):
            yield from timed(_WORD.one(part), _WORD.all(each(part, "words")))


def _turns(messages: list[Json]) -> Iterator[Segment]:
    """A turn is sent as it grows, again when it is formatted, and again if its speakers change."""
    sent = [message for message in messages if get(message, "type") == "Turn"]
    ended = finals(sent, lambda turn: get(turn, "end_of_turn"))
    turns = {label(get(turn, "turn_order")): turn for turn in ended}
    for message in messages:
        for revision in each(message, "revisions"):
            if (order := label(get(revision, "turn_order"))) in turns:
                turns[order] = turns[order] | {k: v for k, v in revision.items() if v}
    for turn in turns.values():
        whole = Segment(text(turn, "transcript"), speaker=label(get(turn, "speaker_label")))
        yield from timed(whole, _WORD.all(each(turn, "words")))
