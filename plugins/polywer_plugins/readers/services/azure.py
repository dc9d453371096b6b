"""Azure AI Speech: batch transcription, fast transcription and real-time results."""

from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    MILLISECONDS,
    Clock,
    Json,
    Layout,
    Unfinished,
    best,
    each,
    get,
    has,
    label,
    only,
    text,
)

_TICKS = Clock(10**7)
_IN_TICKS = Layout(
    "display_text word text",
    "offset_in_ticks offset",
    duration="duration_in_ticks duration",
    speaker="speaker speaker_id",
    clock=_TICKS,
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
    return has(
        message,
        "recognized_phrases",
        "combined_recognized_phrases",
        "combined_phrases",
        "recognition_status",
        "DisplayText",
        "NBest",
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "combined_phrases"):
        for phrase in each(only(messages), "phrases") or each(messages[0], "combined_phrases"):
            layout = _PREVIEW if "offset" in phrase else _IN_MILLISECONDS
            yield from timed(layout.one(phrase), layout.all(each(phrase, "words")))
    elif has(messages[0], "recognized_phrases", "combined_recognized_phrases"):
        phrases = each(only(messages), "recognized_phrases")
        for phrase in phrases:
            yield from _phrase(phrase)
        for channel in () if phrases else each(messages[0], "combined_recognized_phrases"):
            yield Segment(text(channel, "display"), channel=label(get(channel, "channel")))
    else:
        for message in messages:
            yield from _phrase(message)


def _phrase(phrase: Json) -> list[Segment]:
    """The display form is scored. The words may be those of the lexical form."""
    status = get(phrase, "recognition_status")
    if status in _FAILURES:
        raise Unfinished(f"its status is {status!r}")
    heard = best(phrase, "n_best")
    if status not in _SUCCESS and not (heard or get(phrase, "display_text")):
        return []  # silence, or speech in which no word was found
    shown = text(heard, "display") if has(heard, "display") else text(phrase, "display_text")
    in_milliseconds = has(phrase, "offset_milliseconds") and not has(phrase, "offset_in_ticks")
    layout = _IN_MILLISECONDS if in_milliseconds else _IN_TICKS
    words = each(heard, "display_words") or each(heard, "words")
    return timed(layout.one(phrase | {"display_text": shown}), layout.all(words))
