"""Amazon Transcribe: batch jobs, streams and Call Analytics."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    SECONDS,
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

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
        isinstance(message.get("results", "transcripts"), list)
        or isinstance(_event(message).get("transcript", "results"), list)
        or message.first("transcript").has("begin_offset_millis")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("results"):
        yield from _batch(only(messages, status="completed").at("results"))
    elif messages[0].first("transcript"):
        for turn in only(messages).each("transcript"):
            yield from timed(_ANALYTICS.segment(turn), _ANALYTICS.segments(turn.each("items")))
    else:
        results = [r for event in messages for r in _event(event).each("transcript", "results")]
        for result in finals(results, lambda result: not result.get("is_partial")):
            if heard := result.best():
                whole = _ITEM.segment(result, heard.text("transcript"))
                whole.channel = result.label("channel_id")
                yield from timed(whole, _ITEM.segments(heard.each("items")))


def _event(message: Json) -> Json:
    return message.at("transcript_event") or message


def _batch(results: Json) -> Iterator[Segment]:
    def words(items: list[Json]) -> list[Segment]:
        found = _ITEM.segments(item for item in items if item.get("type") != "punctuation")
        if not all(word.speaker for word in found):
            _add_speakers(found, results.each("speaker_labels", "segments"))
        return found

    channels = results.each("channel_labels", "channels")
    if not channels:
        transcript = results.best("transcripts").text("transcript")
        yield from timed(Segment(transcript), words(results.each_with_best("items")))
    # The transcript mixes the channels, so each one's text is made from its items.
    for channel in channels:
        items, spelled = channel.each_with_best("items"), [""]
        for item in items:
            if item.get("type") == "punctuation":
                spelled[-1] += item.text("content")
            else:
                spelled.append(item.text("content"))
        whole = Segment(join_words(spelled), channel=channel.label("channel_label"))
        yield from timed(whole, words(items))


def _add_speakers(words: list[Segment], turns: list[Json]) -> None:
    """Older jobs give the speakers only in a list of their own, by each word's start."""
    speakers = {
        (turn.label("channel_label"), SECONDS(item.get("start_time"))): turn.label("speaker_label")
        for turn in turns
        for item in turn.each("items")
    }
    if speakers:
        for word in words:
            own = speakers.get((word.channel, word.start)) or speakers.get((None, word.start))
            word.speaker = word.speaker or own
