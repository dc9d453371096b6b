"""Long stretches of a reference that the hypothesis lacks. They count like any error."""

from __future__ import annotations

import re
from collections.abc import Iterator

from polywer.explanation.aligned import AlignedPair
from polywer.listing.model import Dropped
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


def dropped_in(aligned: AlignedPair) -> list[Dropped]:
    """The stretches of the reference that the system dropped, in the order of the text."""
    stretches = list(_stretches(aligned))
    if not stretches:
        return []
    projection, found = Projection(aligned), []
    for reason, first, stop in stretches:
        start, end = aligned.reference.span(first, stop)
        snippet = aligned.reference.snippet(start, end)
        times = _times(aligned, projection, start, end)
        found.append(Dropped(reason, aligned.pair.id, aligned.position, snippet, *times))
    return found


def _stretches(aligned: AlignedPair) -> Iterator[tuple[str, int, int]]:
    """The reason for each, and its range of the reference's tokens."""
    # A letter for each token of the reference.
    steps = aligned.path.replace("I", "")
    if "D" in steps and not aligned.hypothesis.text.strip():
        yield "nothing was recognized", 0, len(steps)
        return
    if steps.count("D") < FEWEST_WORDS:
        return
    for first, stop in _runs(steps, _MOST_LOST[aligned.by_character]):
        count = steps.count("D", first, stop)
        if aligned.by_character:
            tokens = zip(aligned.reference.tokens[first:stop], steps[first:stop], strict=True)
            if width("".join(token for token, step in tokens if step == "D")) >= FEWEST_COLUMNS:
                yield f"{count:,} characters dropped", first, stop
        elif count >= FEWEST_WORDS:
            yield f"{count:,} words dropped", first, stop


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


def _times(
    aligned: AlignedPair, projection: Projection, start: int, end: int
) -> tuple[float | None, float | None]:
    """From the reference, or else from the recognized words on either side of the gap."""
    reference, hypothesis = aligned.reference, aligned.hypothesis
    if (time := reference.segment(start).start) is not None:
        return time, reference.segment(max(end - 1, start)).end
    first, following = projection.next_token(start), projection.next_token(end)
    offsets = hypothesis.starts[max(first - 1, 0) : following + 1]
    if not offsets or hypothesis.segment(offsets[0]).start is None:
        return None, None
    before, after = hypothesis.segment(offsets[0]), hypothesis.segment(offsets[-1])
    if first == 0:
        return 0.0, after.start
    if following == len(hypothesis.tokens):
        return before.end or before.start, None
    if before is after:
        return before.start, before.end
    return before.end or before.start, after.start
