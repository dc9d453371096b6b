"""Amazon Transcribe: batch jobs, streams and Call Analytics."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    SECONDS,
    Json,
    Layout,
    best,
    check_status,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    text,
    with_best,
)

_ITEM = Layout(
    "content", "start_time", "end_time", speaker="speaker_label speaker", channel="channel_label"
)
_ANALYTICS = Layout(
    "content",
    "begin_offset_millis",
    "end_offset_millis",
    speaker="participant_role",
    clock=MILLISECONDS,
)


def owns(message: Json) -> bool:
    return (
        isinstance(get(message, "results", "transcripts"), list)
        or isinstance(get(_event(message), "transcript", "results"), list)
        or has(first(message, "transcript"), "begin_offset_millis")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "results"):
        check_status(only(messages), "completed")
        yield from _batch(get(messages[0], "results"))
    elif first(messages[0], "transcript"):
        for turn in each(only(messages), "transcript"):
            yield from timed(_ANALYTICS.one(turn), _ANALYTICS.all(each(turn, "items")))
    else:
        results = [r for event in messages for r in each(_event(event), "transcript", "results")]
        for result in finals(results, lambda result: not get(result, "is_partial")):
            if heard := best(result):
                whole = _ITEM.one(result | {"content": text(heard, "transcript")})
                whole.channel = label(get(result, "channel_id"))
                yield from timed(whole, _ITEM.all(each(heard, "items")))


def _event(message: Json) -> Any:
    return get(message, "transcript_event") or message


def _batch(results: Json) -> Iterator[Segment]:
    # Older jobs give the speakers only in a list of their own.
    speakers = {
        (label(get(turn, "channel_label")), SECONDS(get(item, "start_time"))): label(
            get(turn, "speaker_label")
        )
        for turn in each(results, "speaker_labels", "segments")
        for item in each(turn, "items")
    }

    def words(items: list[Json]) -> list[Segment]:
        found = _ITEM.all([item for item in items if item.get("type") != "punctuation"])
        for word in found if speakers else ():
            known = speakers.get((word.channel, word.start)) or speakers.get((None, word.start))
            word.speaker = word.speaker or known
        return found

    channels = each(results, "channel_labels", "channels")
    if not channels:
        transcript = text(best(results, "transcripts"), "transcript")
        yield from timed(Segment(transcript), words(with_best(each(results, "items"))))
    # The transcript mixes the channels, so each one's text is made from its items.
    for channel in channels:
        items, spelled = with_best(each(channel, "items")), [""]
        for item in items:
            if get(item, "type") == "punctuation":
                spelled[-1] += text(item, "content")
            else:
                spelled.append(text(item, "content"))
        whole = Segment(join_words(spelled), channel=label(get(channel, "channel_label")))
        yield from timed(whole, words(items))
