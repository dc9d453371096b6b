"""Google Cloud Speech-to-Text, v1 and v2: responses, operations, batch results and streams."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Segment, seconds
from polywer_plugins.readers.common.timed_words import join_words, letters, timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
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
    in_units,
    label,
    only,
    text,
)

_NANOSECONDS = in_units(10**9)


def _duration(value: Any) -> float | None:
    """The REST API writes "1.500s", and the SDKs {"seconds": 1, "nanos": 500000000}."""
    if isinstance(value, dict):
        whole = value.get("seconds")
        whole = whole.get("low") if isinstance(whole, dict) else whole  # Node's 64-bit integer
        return (SECONDS(whole) or 0.0) + (_NANOSECONDS(value.get("nanos")) or 0.0)
    if isinstance(value, str):
        return SECONDS(seconds(value) if ":" in value else value.removesuffix("s"))
    return SECONDS(value)


_WORD = Layout(
    "word",
    "start_time start_offset",
    "end_time end_offset",
    speaker="speaker_tag",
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
        for whole, words in _phrases(own):
            whole.channel = channel
            yield from timed(whole, words)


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
    """Channels and speakers count from 1, and 0 means that there is none."""
    return None if value == "0" else label(value)


def _words(heard: Json) -> list[Segment]:
    items = [item for item in each(heard, "words") if get(item, "word")]
    words = _WORD.all(items)
    for item, word in zip(items, words, strict=True):
        # A Japanese word may have its reading after a bar.
        word.text = word.text.partition("|")[0]
        word.speaker = label(get(item, "speaker_label")) or _tag(word.speaker)
    return words


def _phrases(results: list[Json]) -> list[tuple[Segment, list[Segment]]]:
    phrases: list[tuple[Segment, list[Segment]]] = []
    texts: list[str] = []
    for result in results:
        heard = _heard(result) or best(result)
        words = _words(heard)
        own = text(heard, "transcript").strip() if has(heard, "transcript") else ""
        end = _duration(get(result, "result_end_time") or get(result, "result_end_offset"))
        if phrases and _starts_over(own, words, *phrases[0]):
            is_whole = letters(own) == letters("".join(word.text for word in words))
            texts = [own] if is_whole else [*texts, own]
            phrases = [(Segment(join_words(texts), end=end), words)]
        elif own := own or join_words(word.text for word in words):
            texts.append(own)
            phrases.append((Segment(own, end=end), words))
    return phrases


def _starts_over(own: str, words: list[Segment], opening: Segment, earlier: list[Segment]) -> bool:
    """With diarization, a result may list every word since the start again, now with speakers."""
    if not words or not words[0].speaker:
        return False
    if earlier and earlier[0].start is not None and words[0].start is not None:
        return words[0].start <= earlier[0].start
    listed = letters("".join(word.text for word in words))
    if listed == letters(own) and earlier and earlier[0].speaker:
        return False
    return not own or listed.startswith(letters(opening.text))
