"""IBM Watson Speech to Text: responses, jobs and streams."""

import re
from collections.abc import Iterator
from itertools import repeat

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import timed
from polywer_plugins.readers.services.fields import (
    SECONDS,
    Json,
    WrongLayout,
    best,
    check_status,
    each,
    finals,
    first,
    label,
    only,
    text,
)

# The service's marks for a hesitation. In Japanese it is a prefix to the sound.
_HESITATION = re.compile(r"%HESITATION ?|\bD_(?=[^\x00-\x7f])")


def owns(message: Json) -> bool:
    result = first(message, "results")
    return (
        "result_index" in message
        or "result_index" in result
        or ("final" in result and "alternatives" in result)
        or "from" in first(message, "speaker_labels")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if "result_index" in first(messages[0], "results"):
        check_status(only(messages), "completed")
        messages = each(messages[0], "results")
    # A later label for the same word corrects an earlier one. The Python SDK writes "from_".
    labels = [word for message in messages for word in each(message, "speaker_labels")]
    starts = SECONDS.all([word.get("from") or word.get("from_") for word in labels])
    speakers = dict(zip(starts, [label(word.get("speaker")) for word in labels], strict=True))
    results = [result for message in messages for result in each(message, "results")]
    for result in finals(results, lambda result: result.get("final") is not False):
        heard = best(result)
        words = [word for word in _words(heard) if word.text != "%HESITATION"]
        for word in words:
            word.speaker = speakers.get(word.start)
        spoken = text(heard, "transcript")
        if "%" in spoken or "_" in spoken:
            spoken = _HESITATION.sub("", spoken)
        yield from timed(Segment(spoken), words)


def _words(heard: Json) -> Iterator[Segment]:
    if not (stamps := heard.get("timestamps")):
        return iter(())
    try:
        texts, starts, ends = map(list, zip(*stamps, strict=True))
    except (TypeError, ValueError):
        raise WrongLayout("each timestamp should be a word, a start and an end") from None
    return map(Segment, map(str, texts), repeat(None), SECONDS.all(starts), SECONDS.all(ends))
