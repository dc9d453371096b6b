"""Speechmatics: json-v2 transcripts, real-time messages, and the format of its first API."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, needs_space, timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_RESULT = Layout("content", "start_time", "end_time")
_FIRST_API = Layout("name", "time", duration="duration")


def owns(message: Json) -> bool:
    return (
        message.get("message") in ("AddTranscript", "AddPartialTranscript")
        or message.first("results").first("alternatives").has("content")
        or (message.has("job") and message.has("format", "results", "words"))
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("words"):
        yield from _first_api(only(messages))
        return
    if messages[0].has("message"):
        messages = finals(messages, lambda message: message.get("message") == "AddTranscript")
    else:
        messages = [only(messages)]
    channels: dict[str | None, list[Json]] = defaultdict(list)
    for message in messages:
        usual = message.label("channel")
        # Changes of speaker are results too, but have no alternatives.
        for result in message.each_with_best("results"):
            channels[result.label("channel") or usual].append(result)
    unspaced = messages[0].get("metadata", "language_pack_info", "word_delimiter") == ""
    for channel, results in channels.items():
        words = _RESULT.segments(each for each in results if each.get("type") != "punctuation")
        yield from timed(Segment(_spelled(results, unspaced), channel=channel), words)


def _spelled(results: list[Json], unspaced: bool) -> str:
    pieces: list[str] = []
    holds_next = True
    for result in results:
        content, is_mark = result.text("content"), result.get("type") == "punctuation"
        attaches_to = result.get("attaches_to") or ("previous" if is_mark else "none")
        if not holds_next and attaches_to not in ("previous", "both"):
            # Even in a language without spaces, two words in Latin letters need one.
            if unspaced:
                is_apart = pieces[-1][-1:].isascii() and content[:1].isascii()
            else:
                is_apart = needs_space(pieces[-1], content)
            if is_apart:
                pieces.append(" ")
        pieces.append(content)
        holds_next = attaches_to in ("next", "both")
    return "".join(pieces)


def _first_api(response: Json) -> list[Segment]:
    words, spelled = _FIRST_API.segments(response.each("words")), [""]
    turns = _FIRST_API.segments(response.each("speakers"))
    starts = [turn.start or 0.0 for turn in turns]
    for word in words:
        if turns:
            word.speaker = turns[max(bisect_right(starts, word.start or 0.0) - 1, 0)].text
        if word.text in (".", ",", "?", "!"):
            spelled[-1] += word.text
        else:
            spelled.append(word.text)
    return timed(Segment(join_words(spelled)), words)
