"""Pair two texts line by line, unless their lines do not answer to each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from polywer.values.segments import Segment

_WINDOW = 1000
_WINDOWS = 20


def common_length(references: Iterable[Segment], hypotheses: Iterable[Segment]) -> tuple[int, int]:
    """Each side's number of lines. Empty lines at the end of just one side do not count."""
    (lines, filled), (other_lines, other_filled) = _lengths(references), _lengths(hypotheses)
    shorter = min(lines, other_lines)
    return (shorter, shorter) if max(filled, other_filled) <= shorter else (lines, other_lines)


def _lengths(segments: Iterable[Segment]) -> tuple[int, int]:
    lines = filled = 0
    for lines, segment in enumerate(segments, 1):
        if segment.text.strip():
            filled = lines
    return lines, filled


def slip(lines: Iterator[tuple[Segment, Segment]], count: int) -> str | None:
    """Why the lines seem to have slipped against each other, if they do.

    Past 20,000 lines, the evidence is 20 evenly spread runs of 1,000.
    """
    if count < 2:
        return None
    from polywer.scoring.scorer import Scorer

    scorer = Scorer("und", profile="basic", metrics=["mixed"])
    gap = max(0, count // _WINDOWS - _WINDOW)
    by_line = as_document = 0
    while window := list(islice(lines, _WINDOW)):
        references = [reference.text for reference, _ in window]
        hypotheses = [hypothesis.text for _, hypothesis in window]
        if len(window) == count and _same_openings_reordered(references, hypotheses):
            return (
                "their lines start with the same words, but in another order. If those words "
                "are ids, give --pair id"
            )
        if errors := scorer.score(references, hypotheses)["mixed"].errors:
            by_line += errors
            as_document += scorer.score(" ".join(references), " ".join(hypotheses))["mixed"].errors
        next(islice(lines, gap, gap), None)
    if 2 * as_document >= by_line:
        return None
    return (
        f"their lines have slipped against each other: line by line they have {by_line:,} "
        f"errors, but as one document {as_document:,}. Mend the line breaks, or give "
        "--pair document"
    )


def _same_openings_reordered(references: Sequence[str], hypotheses: Sequence[str]) -> bool:
    if len(references) < 3 or any(len(t.split(None, 1)) < 2 for t in chain(references, hypotheses)):
        return False
    ones, others = ([text.split(None, 1)[0] for text in side] for side in (references, hypotheses))
    return ones != others and set(ones) == set(others) and len(set(ones)) == len(ones)
