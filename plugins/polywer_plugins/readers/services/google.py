"""Google Cloud Speech-to-Text, v1 and v2: responses, operations, batch results and streams."""

from collections.abc import Iterator

from polywer.plugin import Segment, seconds
from polywer_plugins.readers.common.timed_words import join_words, letters, timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
    Clock,
    Json,
    Layout,
    WrongLayout,
)
from polywer_plugins.readers.services.results import Unfinished, finals, only

_NANOSECONDS = Clock(10**9)
_NO_TAG = "0"  # the tags of channels and speakers count from 1


def _from_sdk(value: object) -> float | None:
    """The REST API writes "1.500s", and the SDKs "0:00:01.5" or {"seconds": 1, "nanos": 5}."""
    if not isinstance(value, dict):
        return seconds(value)
    parts = Json(value)
    whole = parts.get("seconds", "low") or parts.get("seconds")  # Node has a 64-bit integer
    return (SECONDS(whole) or 0.0) + (_NANOSECONDS(parts.get("nanos")) or 0.0)


_DURATION = Clock(1, _from_sdk)
_WORD = Layout(
    "word",
    "start_time start_offset",
    "end_time end_offset",
    speaker="speaker_label speaker_tag",
    clock=_DURATION,
)


def owns(message: Json) -> bool:
    if "google.cloud.speech" in str(message.get("metadata", "@type")):
        return True
    response = message.at("response") or message
    if files := _files(response):
        return any(map(_file_transcript, files))
    if response.get("total_billed_time") or response.get("metadata", "total_billed_duration"):
        return True
    results = response.get("results")
    listed = map(Json, results[:50]) if isinstance(results, list) else [response]
    return any(_heard(result).has("transcript", "words") for result in listed)


def speech(messages: list[Json]) -> Iterator[Segment]:
    results = [result for message in messages for result in _results(message)]
    # A stream leaves out "isFinal" where it is false.
    if any(result.has("is_final", "stability") for result in results):
        results = finals(results, lambda result: result.get("is_final"))
    channels: dict[str | None, list[Json]] = {}
    channel = None
    for result in results:
        if (tag := result.label("channel_tag")) not in (None, _NO_TAG):
            channel = tag
        channels.setdefault(channel, []).append(result)
    for channel, own in channels.items():
        for whole, items in _phrases(own):
            whole.channel = channel
            yield from timed(whole, _words(items))


def _heard(result: Json) -> Json:
    # The Web Speech API has the singular.
    return result.first("alternatives") or result.first("alternative")


def _files(response: Json) -> list[Json]:
    """The results of a batch request, which are by the audio file's address."""
    return list(map(Json, response.at("results").members.values()))


def _file_transcript(file: Json) -> Json:
    return file.at("inline_result", "transcript") or file.at("transcript")


def _results(message: Json) -> list[Json]:
    if error := message.get("error"):
        raise Unfinished(f"{message.get('error', 'message') or error!s:.120}")
    if message.has("name") and not message.has("response", "results"):
        raise Unfinished("the operation is not done")
    response = message.at("response") or message
    if (files := _files(response)) and not (response := _file_transcript(only(files))):
        raise WrongLayout("it only says where the transcript was stored")
    return [response] if _heard(response) else response.each("results")


def _words(items: list[Json]) -> list[Segment]:
    items = [item for item in items if item.get("word")]
    words = _WORD.segments(items)
    for item, word in zip(items, words, strict=True):
        if "|" in word.text:
            word.text = word.text.partition("|")[0]  # a Japanese word's reading follows
        if word.speaker == _NO_TAG:
            word.speaker = item.label("speaker_label")
    return words


def _spelled(items: list[Json]) -> str:
    return join_words(word.text for word in _words(items))


def _phrases(results: list[Json]) -> list[tuple[Segment, list[Json]]]:
    """Each result's transcript and list of words."""
    phrases: list[tuple[Segment, list[Json]]] = []
    for result in results:
        heard = _heard(result) or result.best()
        items = heard.each("words")
        text = heard.text("transcript").strip() if heard.has("transcript") else ""
        end = _DURATION(result.get("result_end_time") or result.get("result_end_offset"))
        if phrases and _starts_over(text, items, *phrases[0]):
            if not text or letters(text) != letters(_spelled(items)):
                text = join_words([*(whole.text for whole, _ in phrases), text])
            phrases = [(Segment(text, end=end), items)]
        elif text := text or _spelled(items):
            phrases.append((Segment(text, end=end), items))
    return phrases


def _starts_over(text: str, items: list[Json], opening: Segment, earlier: list[Json]) -> bool:
    """With diarization, a result may list every word since the start again, now with speakers."""
    if not items or not items[-1].has("speaker_label", "speaker_tag"):
        return False
    words, before = _words([items[0], items[-1]]), next(iter(_words(earlier[:1])), Segment(""))
    if not any(word.speaker for word in words):
        return False
    if words[0].start is not None and before.start is not None:
        return words[0].start <= before.start
    listed = letters(_spelled(items))
    if listed == letters(text) and before.speaker:
        return False
    return not text or listed.startswith(letters(opening.text))
