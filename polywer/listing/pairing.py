"""How a run of errors is shown: which of its words stand opposite each other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from polywer.explanation.marked import Marked, is_wrong, kind_of
from polywer.measuring.spans import Piece

_MOST_IN_A_MIXED_PIECE = 8


def paired(marked: Marked, run: range) -> list[Sequence[Piece]]:
    """The pieces of one of `marked.wrong_runs`, in the sets that are shown as one error.

    A substitution stands alone. Neighbouring deletions, or insertions, go together, and so do a few
    of both: "one occur" for "Whitaker" was misheard, though it is spelt unlike it.
    """
    sets: list[Sequence[Piece]] = []
    for one_sided, group in groupby(marked.grouped(run), _is_one_sided):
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
