"""Long stretches of a reference that the hypothesis lacks. They count like any error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from polywer.explanation.marked import Marked
from polywer.listing.places import locators
from polywer.listing.projection import Projection
from polywer.support.terminal import width

# Systems leave out false starts on purpose, so this is twice the limit for hallucinations.
FEWEST_WORDS = 10
FEWEST_COLUMNS = 40
_DELETIONS = re.compile("D+")
# A deletion adds 1 to the weight of a run, and any other step subtracts this.
_PENALTY = 2
# A run ends once its weight falls this far. The key is whether characters are counted.
_MOST_LOST = {False: 8, True: 30}


class Drop(NamedTuple):
    """`start` and `end` are offsets into the original reference. Times are in seconds."""

    reason: str
    start: int
    end: int
    start_time: float | None
    end_time: float | None


def drops(marked: Marked) -> list[Drop]:
    """The stretches of the reference that the system dropped, in the order of the text."""
    side, path = marked.reference, marked.path
    if side.tokens and not marked.hypothesis.text.strip() and "D" in path:
        return [_drop(marked, "nothing was recognized", side.starts[0], side.ends[-1])]
    if path.count("D") < FEWEST_WORDS:
        return []
    # A letter for each token of the reference.
    steps, found = path.replace("I", ""), []
    for first, last in _runs(steps, _MOST_LOST[marked.by_character]):
        count = steps.count("D", first, last)
        if marked.by_character:
            tokens = zip(side.tokens[first:last], steps[first:last], strict=True)
            deleted = "".join(token for token, step in tokens if step == "D")
            is_long, unit = width(deleted) >= FEWEST_COLUMNS, "characters"
        else:
            is_long, unit = count >= FEWEST_WORDS, "words"
        if is_long:
            found.append((f"{count:,} {unit} dropped", side.starts[first], side.ends[last - 1]))
    projection = Projection(marked) if found else None
    return [_drop(marked, *each, projection) for each in found]


def _runs(steps: str, most_lost: int) -> Iterator[tuple[int, int]]:
    """Stretches that are mostly deletions.

    The aligner matches the words on either side of a gap with the same words inside it, which
    breaks a long run up. So a run grows while its weight recovers from such hits.
    """
    at = 0
    while run := _DELETIONS.search(steps, at):
        first, at = run.span()
        weight = best = at - first
        while (following := _DELETIONS.search(steps, run.end())) is not None:
            weight -= _PENALTY * (following.start() - run.end())
            if weight < max(best - most_lost, 0):
                break
            run = following
            weight += len(run[0])
            if weight > best:
                best, at = weight, run.end()
        yield first, at


def _drop(
    marked: Marked, reason: str, start: int, end: int, projection: Projection | None = None
) -> Drop:
    """Timed by the reference, or else by the recognized words on either side of the gap."""
    reference, hypothesis = locators(marked.pair)
    first, last = reference.segment(start), reference.segment(max(end - 1, start))
    if first and last and first.start is not None:
        return Drop(reason, start, end, first.start, last.end)
    if projection is None:
        return Drop(reason, start, end, None, None)
    side = marked.hypothesis
    tokens = range(max(projection.next_token(start) - 1, 0), projection.next_token(end) + 1)
    offsets = side.starts[tokens.start : tokens.stop]
    segments = [each for each in map(hypothesis.segment, offsets) if each]
    if not segments or segments[0].start is None:
        return Drop(reason, start, end, None, None)
    before, after = segments[0], segments[-1]
    if not projection.next_token(start):
        return Drop(reason, start, end, 0.0, after.start)
    if tokens.stop > len(side.tokens):
        return Drop(reason, start, end, before.end or before.start, None)
    if before is after:
        return Drop(reason, start, end, before.start, before.end)
    return Drop(reason, start, end, before.end or before.start, after.start)
