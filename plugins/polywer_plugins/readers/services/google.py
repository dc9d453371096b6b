"""Google Cloud Speech-to-Text, v1 and v2: responses, operations, batch results and streams."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Segment, seconds
from polywer_plugins.readers.common.timed_words import join_words, letters, timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
    Clock,
    Json,
    Layout,
    Unfinished,
    WrongLayout,
    best,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    text,
)

_NANOSECONDS = Clock(10**9)


class _Duration(Clock):
    """The REST API writes "1.500s", and the SDKs {"seconds": 1, "nanos": 500000000}."""

    def __call__(self, value: Any) -> float | None:
        if isinstance(value, dict):
            whole = value.get("seconds")
            whole = whole.get("low") if isinstance(whole, dict) else whole  # Node's 64-bit integer
            return (SECONDS(whole) or 0.0) + (_NANOSECONDS(value.get("nanos")) or 0.0)
        if isinstance(value, str) and ":" in value:
            value = str(seconds(value))  # Python's timedelta
        return super().__call__(value)


_duration = _Duration(1, "s")
_WORD = Layout(
    "word",
    "start_time start_offset",
    "end_time end_offset",
    speaker="speaker_label",
    clock=_duration,
)


def owns(message: Json) -> bool:
    if "google.cloud.speech" in str(get(message, "metadata", "@type")):
        return True
    response = get(message, "response") or message
    results = get(response, "results")
    if isinstance(results, dict):
        return any(map(_file_transcript, results.values()))
    billed = get(response, "total_billed_time") or get(
        response, "metadata", "total_billed_duration"
    )
    listed = results[:50] if isinstance(results, list) else [response]
    return bool(billed) or any(has(_heard(result), "transcript", "words") for result in listed)


def speech(messages: list[Json]) -> Iterator[Segment]:
    results = [result for message in messages for result in _results(message)]
    # A stream leaves out "isFinal" where it is false.
    if any(has(result, "is_final", "stability") for result in results):
        results = finals(results, lambda result: get(result, "is_final"))
    channels: dict[str | None, list[Json]] = {}
    channel = None
    for result in results:
        channel = _tag(get(result, "channel_tag")) or channel
        channels.setdefault(channel, []).append(result)
    for channel, own in channels.items():
        for whole, items in _phrases(own):
            whole.channel = channel
            yield from timed(whole, _words(items))


def _heard(result: Any) -> Json:
    # The Web Speech API has the singular.
    return first(result, "alternatives") or first(result, "alternative")


def _file_transcript(file: Any) -> Any:
    found = get(file, "inline_result", "transcript") or get(file, "transcript")
    return found if isinstance(found, dict) else None


def _results(message: Json) -> list[Json]:
    if error := get(message, "error"):
        raise Unfinished(f"{get(error, 'message') or error!s:.120}")
    if has(message, "name") and not has(message, "response", "results"):
        raise Unfinished("the operation is not done")
    response = get(message, "response") or message
    if isinstance(files := get(response, "results"), dict) and files:
        response = _file_transcript(only(list(files.values())))
        if response is None:
            raise WrongLayout("it only says where the transcript was stored")
    return [response] if _heard(response) else each(response, "results")


def _tag(value: Any) -> str | None:
    """Tags of channels and speakers count from 1, and 0 means that there is none."""
    return None if value == "0" else label(value)


def _words(items: list[Json]) -> list[Segment]:
    items = [item for item in items if item.get("word")]
    words = _WORD.all(items)
    for item, word in zip(items, words, strict=True):
        if "|" in word.text:
            word.text = word.text.partition("|")[0]  # a Japanese word's reading follows
        word.speaker = word.speaker or _tag(item.get("speakerTag") or item.get("speaker_tag"))
    return words


def _spelled(items: list[Json]) -> str:
    return join_words(word.text for word in _words(items))


def _phrases(results: list[Json]) -> list[tuple[Segment, list[Json]]]:
    """Each result's transcript and list of words."""
    phrases: list[tuple[Segment, list[Json]]] = []
    for result in results:
        heard = _heard(result) or best(result)
        items = each(heard, "words")
        own = text(heard, "transcript").strip() if "transcript" in heard else ""
        end = _duration(get(result, "result_end_time") or get(result, "result_end_offset"))
        if phrases and _starts_over(own, items, *phrases[0]):
            if not own or letters(own) != letters(_spelled(items)):
                own = join_words([*(whole.text for whole, _ in phrases), own])
            phrases = [(Segment(own, end=end), items)]
        elif own := own or _spelled(items):
            phrases.append((Segment(own, end=end), items))
    return phrases


def _starts_over(own: str, items: list[Json], opening: Segment, earlier: list[Json]) -> bool:
    """With diarization, a result may list every word since the start again, now with speakers."""
    if not items or not has(items[0], "speaker_label", "speaker_tag"):
        return False
    word, before = _first_word(items), _first_word(earlier)
    if not word.speaker:
        return False
    if word.start is not None and before.start is not None:
        return word.start <= before.start
    listed = letters(_spelled(items))
    if listed == letters(own) and before.speaker:
        return False
    return not own or listed.startswith(letters(opening.text))


def _first_word(items: list[Json]) -> Segment:
    return next(iter(_words(items[:1])), Segment(""))
