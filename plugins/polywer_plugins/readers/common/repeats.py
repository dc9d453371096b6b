"""Finds caption lines that are on screen again without having been said again.

People do repeat themselves, so each test needs much of the file to show the same habit.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from polywer.plugin import Source

if TYPE_CHECKING:
    from polywer_plugins.readers.common.cues import Cue

WORD_TIME = re.compile(r"<\d+:\d\d(?::\d\d)?[.,]\d+>")
_HOLD_SECONDS = 0.05


def blank_out(source: Source, cues: Sequence[Cue], shown: list[list[str]]) -> None:
    """Empties the repeated lines of `shown`, which has each cue's lines without their markup."""
    texts = [" ".join(filter(None, lines)) for lines in shown]
    if redrawn := _highlighted(cues, texts):
        for index in reversed(redrawn):
            cues[index - 1].end = cues[index].end
        repeated = {index: len(shown[index]) for index in redrawn}
    elif not (repeated := _rolled_over(cues, shown)):
        unfinished = _typed_out(texts)
        for index in unfinished:
            cues[index + 1].start = cues[index].start
        repeated = {index: len(shown[index]) for index in unfinished}
    for index, count in repeated.items():
        shown[index][:count] = [""] * count
    if repeated:
        source.details["repeated_lines"] = sum(repeated.values())
        source.note("its captions roll or are redrawn, so each line was read once.")


def _highlighted(cues: Sequence[Cue], texts: list[str]) -> list[int]:
    """The cues that show the text of the cue before, with another of its words marked."""
    redrawn, moves = [], 0
    markings: set[str] = set()  # of the text on screen; one that comes again starts it anew
    for index, (cue, text) in enumerate(zip(cues, texts, strict=True)):
        written = " ".join(cue.lines)
        if index and text and text == texts[index - 1] and written not in markings:
            redrawn.append(index)
            moves += cue.lines != cues[index - 1].lines
        else:
            markings = set()
        if "<" in written or "{" in written:
            markings.add(written)
    return redrawn if moves >= 2 and 3 * moves >= len(cues) else []


def _typed_out(texts: list[str]) -> list[int]:
    """The cues that the next one repeats and goes on from, as when words appear one by one."""
    unfinished = [
        index
        for index, text in enumerate(texts[:-1])
        if text and len(texts[index + 1]) > len(text) and texts[index + 1].startswith(text)
    ]
    return unfinished if len(unfinished) >= 3 and 2 * len(unfinished) > len(texts) else []


def _rolled_over(cues: Sequence[Cue], shown: Sequence[list[str]]) -> dict[int, int]:
    """For each cue, how many of its first lines are only left on screen from the cue before."""
    repeated = {}
    holds = scrolls = 0
    for index, cue in enumerate(cues[1:], 1):
        old, new = list(filter(None, shown[index - 1])), shown[index]
        if next(filter(None, new), None) not in old:
            continue
        # YouTube redraws the finished line in a cue of 10 ms, before it starts the next.
        is_hold = cue.end is not None and cue.end - (cue.start or 0.0) < _HOLD_SECONDS
        filled = [place for place, line in enumerate(new) if line]
        for count in range(min(len(old), len(filled), 4), 0, -1):
            end = filled[count - 1] + 1
            still_typing = any(WORD_TIME.search(line) for line in cue.lines[:end])
            if old[-count:] != [new[place] for place in filled[:count]] or still_typing:
                continue
            if is_hold or end < len(new):
                repeated[index] = end
                holds += is_hold
                scrolls += count < len(filled)
                break
    rolls = holds > 0 or (scrolls >= 2 and 3 * scrolls >= 2 * (len(cues) - 1))
    return repeated if rolls and 3 * len(repeated) >= len(cues) - 1 else {}
