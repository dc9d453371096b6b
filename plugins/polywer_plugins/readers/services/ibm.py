"""IBM Watson Speech to Text: responses, jobs and streams."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
    Json,
    WrongLayout,
)
from polywer_plugins.readers.services.results import finals, only

# The service's marks for a hesitation. In Japanese it is a prefix to the sound.
_HESITATION = re.compile(r"%HESITATION ?|\bD_(?=[^\x00-\x7f])")


def owns(message: Json) -> bool:
    result = message.first("results").members
    return (
        "result_index" in message.members
        or "result_index" in result
        or result.keys() >= {"final", "alternatives"}
        or message.first("speaker_labels").has("from")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].first("results").has("result_index"):
        messages = only(messages, status="completed").each("results")
    # A later label for the same word corrects an earlier one. The Python SDK writes "from_".
    speakers = {
        SECONDS(word.get("from") or word.get("from_")): word.label("speaker")
        for message in messages
        for word in message.each("speaker_labels")
    }
    results = [result for message in messages for result in message.each("results")]
    for result in finals(results, lambda result: result.get("final") is not False):
        heard = result.best()
        words = _words(heard)
        for word in words:
            word.speaker = speakers.get(word.start)
        yield from timed(Segment(_HESITATION.sub("", heard.text("transcript"))), words)


def _words(heard: Json) -> list[Segment]:
    try:
        return [
            Segment(str(text), start=SECONDS(start), end=SECONDS(end))
            for text, start, end in heard.get("timestamps") or ()
            if text != "%HESITATION"
        ]
    except (TypeError, ValueError):
        raise WrongLayout("each timestamp should be a word, a start and an end") from None
