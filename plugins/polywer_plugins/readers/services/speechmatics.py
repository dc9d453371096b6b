"""Speechmatics: json-v2 transcripts, real-time messages, and the format of its first API."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import join_words, needs_space, timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
    WrongLayout,
    each,
    finals,
    first,
    get,
    has,
    label,
    only,
    with_best,
)

_RESULT = Layout("content", "start_time", "end_time")
_FIRST_API = Layout("name", "time", duration="duration")
_STREAMED = ("AddTranscript", "AddPartialTranscript")


def owns(message: Json) -> bool:
    result = first(message, "results")
    return (
        get(message, "message") in _STREAMED
        or has(first(result, "alternatives"), "content")
        or (has(message, "job") and has(message, "format", "results", "words"))
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "words"):
        yield from _first_api(only(messages))
        return
    if has(messages[0], "message"):
        messages = finals(messages, lambda message: get(message, "message") == "AddTranscript")
    else:
        only(messages)
    channels: dict[str | None, list[Json]] = defaultdict(list)
    for message in messages:
        usual = label(get(message, "channel"))
        # Changes of speaker are results too, but have no alternatives.
        for result in with_best(each(message, "results")):
            channels[label(result["channel"]) if "channel" in result else usual].append(result)
    pack = get(messages[0], "metadata", "language_pack_info")
    for channel, results in channels.items():
        whole = Segment(_spelled(results, get(pack, "word_delimiter") == ""), channel=channel)
        words = [result for result in results if result.get("type") != "punctuation"]
        yield from timed(whole, _RESULT.all(words))


def _spelled(results: list[Json], unspaced: bool) -> str:
    pieces: list[str] = []
    holds_next = True
    for result in results:
        if type(content := result.get("content")) is not str:
            raise WrongLayout(f"'content' should be a text, not {content!r:.40}")
        is_mark = result.get("type") == "punctuation"
        attaches_to = result.get("attaches_to") or ("previous" if is_mark else "none")
        if not holds_next and attaches_to not in ("previous", "both"):
            # Even in a language without spaces, two words in Latin letters need one.
            if unspaced:
                is_apart = pieces[-1][-1:].isascii() and content[:1].isascii()
            else:
                is_apart = content.isascii() or needs_space(pieces[-1], content)
            if is_apart:
                pieces.append(" ")
        pieces.append(content)
        holds_next = attaches_to in ("next", "both")
    return "".join(pieces)


def _first_api(response: Json) -> list[Segment]:
    words, spelled = _FIRST_API.all(each(response, "words")), [""]
    turns = _FIRST_API.all(each(response, "speakers"))
    starts = [turn.start or 0.0 for turn in turns]
    for word in words:
        if turns:
            word.speaker = turns[max(bisect_right(starts, word.start or 0.0) - 1, 0)].text
        if word.text in (".", ",", "?", "!"):
            spelled[-1] += word.text
        else:
            spelled.append(word.text)
    return timed(Segment(join_words(spelled)), words)
