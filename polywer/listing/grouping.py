"""Which words of a run of errors belong together, when they are shown and when they are counted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.pieces import is_wrong, kind_of
from polywer.listing.model import Frequent
from polywer.measuring.spans import Piece

_MOST_IN_A_MIXED_PIECE = 8

# What the tables of frequent errors count: S, D or I, the reference and the hypothesis.
ErrorKey = tuple[str, str, str]


def shown_together(aligned: AlignedPair, run: range) -> list[Sequence[Piece]]:
    """The pieces of one of `aligned.wrong_runs`, in the sets that are shown as one error.

    A substitution stands alone. Neighbouring deletions, or insertions, go together, and so do a few
    of both: "one occur" for "Whitaker" was misheard, though it is spelt unlike it.
    """
    sets: list[Sequence[Piece]] = []
    for one_sided, group in groupby(aligned.grouped(run), _is_one_sided):
        pieces = list(group)
        if not one_sided:
            sets += ([piece] for piece in pieces)
        elif len(pieces) <= _MOST_IN_A_MIXED_PIECE:
            sets.append(pieces)
        else:
            sets += (list(alike) for _, alike in groupby(pieces, kind_of))
    return sets


def _is_one_sided(piece: Piece) -> bool:
    return is_wrong(piece) and kind_of(piece) != "S"


def error_keys(aligned: AlignedPair, piece: Piece) -> Iterator[ErrorKey]:
    """Words are grouped by spelling. Neighbouring characters are taken together, to be readable."""
    if aligned.by_character or len(piece.operations) == 1:
        yield kind_of(piece), *aligned.scored(piece)
        return
    left, right = aligned.tokens(piece)
    for ours, theirs in aligned.groups(piece):
        kind = "S" if ours and theirs else "D" if ours else "I"
        yield (
            kind,
            aligned.joined(left[ours.start : ours.stop]),
            aligned.joined(right[theirs.start : theirs.stop]),
        )


def most_frequent(counts: Counter[ErrorKey], kind: str, top: int) -> list[Frequent]:
    own = Counter({key: times for key, times in counts.items() if key[0] == kind})
    return [Frequent(left, right, times) for (_, left, right), times in own.most_common(top)]
