"""Rev AI: transcripts and streams."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment
from polywer_plugins.readers.common.timed_words import needs_space, timed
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
)

_ELEMENT = Layout("value", "ts timestamp", "end_ts end_timestamp")
# Such as <laugh> and <inaudible>.
_EVENT = re.compile(r"<[^<>]*>")


def owns(message: Json) -> bool:
    is_streamed = get(message, "type") in ("partial", "final") and has(message, "elements")
    return (
        is_streamed or message.get("monologues") == [] or "elements" in first(message, "monologues")
    )


def speech(messages: list[Json]) -> Iterator[Segment]:
    if has(messages[0], "monologues"):
        turns = each(only(messages), "monologues")
    else:
        turns = finals(messages, lambda message: get(message, "type") == "final")
    for turn in turns:
        pieces, words, after_word = [], [], False
        for element in each(turn, "elements"):
            value, kind = element.get("value"), element.get("type")
            if type(value) is not str:
                raise WrongLayout(f"'value' should be a text, not {value!r:.40}")
            if kind == "punct":
                pieces.append(value)  # spaces are punctuation too
                after_word = False
            elif kind != "unknown" and not ("<" in value and _EVENT.fullmatch(value)):
                pieces.append(
                    f" {value}" if after_word and needs_space(pieces[-1], value) else value
                )
                words.append(element)
                after_word = True
        speaker = label(get(turn, "speaker")) or label(get(first(turn, "elements"), "speaker_id"))
        whole = Segment(" ".join("".join(pieces).split()), speaker=speaker)
        if words:
            yield from timed(whole, _ELEMENT.all(words))
