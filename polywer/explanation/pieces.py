"""Paths and their pieces. A path has a letter for each step: C for a hit, or S, D or I."""

from collections.abc import Sequence

from polywer.measuring.spans import Piece


def errors_in(path: str) -> int:
    return len(path) - path.count("C")


def reference_length(path: str) -> int:
    return len(path) - path.count("I")


def hypothesis_length(path: str) -> int:
    return len(path) - path.count("D")


def is_wrong(piece: Piece) -> bool:
    return bool(piece.operations.strip("C"))


def kind_of(piece: Piece) -> str:
    """S, D or I: what the errors of a piece are, taken together."""
    steps = set(piece.operations) - {"C"}
    return steps.pop() if len(steps) == 1 else "S"


def merge(pieces: Sequence[Piece]) -> Piece:
    """Joins neighbouring pieces into one."""
    if len(pieces) == 1:
        return pieces[0]
    first, last = pieces[0], pieces[-1]
    left = next((each for each in pieces if each.operations.strip("I")), first)
    right = next((each for each in pieces if each.operations.strip("D")), first)
    return Piece(
        "".join(each.operations for each in pieces),
        left.reference_start,
        last.reference_end,
        right.hypothesis_start,
        last.hypothesis_end,
        first.reference_token,
        first.hypothesis_token,
    )
