"""Rev AI: transcripts and streams."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import needs_space, timed
from polywer_plugins.readers.services.fields import (
    Json,
    Layout,
)
from polywer_plugins.readers.services.results import finals, only

_ELEMENT = Layout("value", "ts timestamp", "end_ts end_timestamp")
# Such as <laugh> and <inaudible>.
_EVENT = re.compile(r"<[^<>]*>")


def owns(message: Json) -> bool:
    return (
        (message.get("type") in ("partial", "final") and message.has("elements"))
        or message.get("monologues") == []
        or message.first("monologues").has("elements")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if messages[0].has("monologues"):
        turns = only(messages).each("monologues")
    else:
        turns = finals(messages, lambda message: message.get("type") == "final")
    for turn in turns:
        pieces, words, after_word = [], [], False
        for element in turn.each("elements"):
            value, kind = element.text("value"), element.get("type")
            if kind == "punct":
                pieces.append(value)  # spaces are punctuation too
                after_word = False
            elif kind != "unknown" and not ("<" in value and _EVENT.fullmatch(value)):
                is_apart = after_word and needs_space(pieces[-1], value)
                pieces.append(f" {value}" if is_apart else value)
                words.append(element)
                after_word = True
        speaker = turn.label("speaker") or turn.first("elements").label("speaker_id")
        whole = Segment(" ".join("".join(pieces).split()), speaker=speaker)
        if words:
            yield from timed(whole, _ELEMENT.segments(words))
