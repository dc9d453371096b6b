"""Checks that the lines of two texts correspond."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from polywer.align import Split
from polywer.align import count as count_edits
from polywer.inputs.evidence import letters
from polywer.values.segments import Segment

_RUN = 100
_RUNS = 200
_END_OF_LINE = 150
_FEWEST_MOVED = 200
_OPENING = 8


def common_length(
    references: Iterable[Sequence[Segment]], hypotheses: Iterable[Sequence[Segment]]
) -> tuple[int, int]:
    """Each side's number of lines. Empty lines at the end of just one side do not count."""
    (lines, filled), (other_lines, other_filled) = _lengths(references), _lengths(hypotheses)
    shorter = min(lines, other_lines)
    return (shorter, shorter) if max(filled, other_filled) <= shorter else (lines, other_lines)


def mismatch(
    lines: Iterator[tuple[Sequence[Segment], Sequence[Segment]]], count: int
) -> str | None:
    """Why `count` lines do not correspond, and the remedy. None if they do.

    Past 20,000 lines, the evidence is 200 evenly spread runs of 100.
    """
    if count < 2:
        return None
    gap = max(0, count // _RUNS - _RUN)
    errors = moved = 0
    slipped_at = None
    ids: list[tuple[str, str]] = []
    references: list[str] = []
    hypotheses: list[str] = []
    while run := list(islice(lines, _RUN)):
        ones, others = ([_ends(line[side]) for line in run] for side in (0, 1))
        own_errors, own_moved = _moved_letters(ones, others)
        errors, moved = errors + own_errors, moved + own_moved
        if own_moved >= _FEWEST_MOVED and 2 * own_moved > own_errors:
            slipped_at = slipped_at or run[0][0][0].line
        ids += [(one[0].id, other[0].id) for one, other in run if one[0].id and other[0].id]
        references += ones
        hypotheses += others
        next(islice(lines, gap, gap), None)
    if 2 * moved > errors or slipped_at:
        where = f" after line {slipped_at:,}" if slipped_at and slipped_at > _RUN else ""
        return (
            f"their lines have slipped against each other{where}: most of their differences go "
            "when line breaks are ignored. Mend the line breaks, or give --pair document"
        )
    own, theirs = ([pair[side] for pair in ids] for side in (0, 1))
    if (own != theirs and sorted(own) == sorted(theirs)) or _are_reordered(references, hypotheses):
        return (
            "their lines are in different orders. Sort them alike, or pair them by their own ids: "
            "give --pair id for plain text, or --id-column for a table"
        )
    return None


def _lengths(lines: Iterable[Sequence[Segment]]) -> tuple[int, int]:
    count = filled = 0
    for count, line in enumerate(lines, 1):
        if line[0].text.strip():
            filled = count
    return count, filled


def _ends(line: Sequence[Segment]) -> str:
    """A line's text, without the middle if long: only its ends can show words that moved."""
    text = " ".join([segment.text for segment in line])
    if len(text) > 2 * _END_OF_LINE:
        text = text[:_END_OF_LINE] + text[-_END_OF_LINE:]
    return text


def _moved_letters(references: Sequence[str], hypotheses: Sequence[str]) -> tuple[int, int]:
    """The errors line by line, and how many of them come from letters that are on another line."""
    ones, others = list(map(letters, references)), list(map(letters, hypotheses))
    if ones == others:
        return 0, 0
    errors, hits = _errors_and_hits(ones, others)
    joined_errors, joined_hits = _errors_and_hits(["".join(ones)], ["".join(others)])
    # Joining also merges a deletion and an unrelated insertion, which gains no hits.
    return errors, min(errors - joined_errors, 2 * (joined_hits - hits))


def _errors_and_hits(references: Sequence[str], hypotheses: Sequence[str]) -> tuple[int, int]:
    counts = count_edits(references, hypotheses, Split.CHARACTERS)
    hits = sum(counts["hits"])
    return sum(sum(counts[name]) for name in ("substitutions", "deletions", "insertions")), hits


def _are_reordered(references: Sequence[str], hypotheses: Sequence[str]) -> bool:
    """Whether the lines seem shuffled: most hypotheses start like another line's reference."""
    ones, others = (
        [letters(text)[:_OPENING] for text in side] for side in (references, hypotheses)
    )
    unique = {each for each, count in Counter(ones).items() if count == 1 and len(each) == _OPENING}
    found = [one == other for one, other in zip(ones, others, strict=True) if other in unique]
    if found.count(False) >= max(2, 2 * found.count(True), len(ones) / 4):
        return True
    if len(ones) < 3 or any(len(t.split(None, 1)) < 2 for t in chain(references, hypotheses)):
        return False
    ones, others = ([text.split(None, 1)[0] for text in side] for side in (references, hypotheses))
    return ones != others and set(ones) == set(others) and len(set(ones)) == len(ones)
