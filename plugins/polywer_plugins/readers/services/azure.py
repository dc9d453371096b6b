"""Azure AI Speech: batch transcription, fast transcription and real-time results."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    Clock,
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import Unfinished, only

_IN_TICKS = Layout(
    "display_text word text",
    "offset_in_ticks offset",
    duration="duration_in_ticks duration",
    speaker="speaker speaker_id",
    clock=Clock(10**7),
)
_IN_MILLISECONDS = Layout(
    "display_text word text",
    "offset_milliseconds",
    duration="duration_milliseconds",
    clock=MILLISECONDS,
)
# The first preview of fast transcription has milliseconds under the real-time names.
_PREVIEW = Layout("text", "offset", duration="duration", clock=MILLISECONDS)
# The SDK writes the status as a number.
_SUCCESS = (None, "Success", "0")
_FAILURES = ("Error", "Failure", "BadRequest", "Forbidden", "TooManyRequests", "ServiceUnavailable")


def owns(message: Json) -> bool:
    is_batch = message.has("recognized_phrases", "combined_recognized_phrases")
    return is_batch or message.has("combined_phrases", "recognition_status", "DisplayText", "NBest")


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("combined_phrases"):
        response = only(messages)
        for phrase in response.each("phrases") or response.each("combined_phrases"):
            layout = _PREVIEW if phrase.has("offset") else _IN_MILLISECONDS
            yield from timed(layout.segment(phrase), layout.segments(phrase.each("words")))
        return
    is_batch = messages[0].has("recognized_phrases", "combined_recognized_phrases")
    phrases = only(messages).each("recognized_phrases") if is_batch else messages
    for phrase in phrases:
        yield from _phrase(phrase)
    if not phrases:
        for channel in messages[0].each("combined_recognized_phrases"):
            yield Segment(channel.text("display"), channel=channel.label("channel"))


def _phrase(phrase: Json) -> list[Segment]:
    """The display form is scored. The words may be those of the lexical form."""
    status = phrase.get("recognition_status")
    if status in _FAILURES:
        raise Unfinished(f"its status is {status!r}")
    heard = phrase.best("n_best")
    if status not in _SUCCESS and not (heard or phrase.get("display_text")):
        return []  # silence, or speech in which no word was found
    shown = heard.text("display") if heard.has("display") else phrase.text("display_text")
    in_milliseconds = phrase.has("offset_milliseconds") and not phrase.has("offset_in_ticks")
    layout = _IN_MILLISECONDS if in_milliseconds else _IN_TICKS
    words = heard.each("display_words") or heard.each("words")
    return timed(layout.segment(phrase, shown), layout.segments(words))
