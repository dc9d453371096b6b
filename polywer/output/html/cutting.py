"""Where a reference is cut into passages. Every system's hypothesis is cut to match."""

from __future__ import annotations

import regex

from polywer.explanation.original import OriginalText

# In characters. A passage ends with the first sentence that brings it to the shorter length.
_SHORT, _LONG, _LONGEST_WHOLE = 220, 500, 700
_SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}")


def passage_starts(reference: OriginalText) -> list[int]:
    """Where the speaker changes, or in a long text where a sentence ends or has grown too long."""
    starts, text = [0], reference.in_turns()
    is_long = len(text) > _LONGEST_WHOLE
    if not is_long and text == reference.text:
        return starts
    for end, start in zip(reference.ends, reference.starts[1:], strict=False):
        if start < end:
            continue  # The tokens of one number share its span.
        gap, size = text[end:start], end - starts[-1]
        if "\n" in gap:
            starts.append(text.rindex("\n", end, start) + 1)
        elif is_long and (size >= _LONG or (size >= _SHORT and _SENTENCE_END.search(gap))):
            starts.append(word_start(text, end, start))
    return starts


def word_start(text: str, previous_end: int, start: int) -> int:
    """Before a token, and before any quotation mark or bracket that opens it."""
    return text.rfind(" ", previous_end, start) + 1 or start
