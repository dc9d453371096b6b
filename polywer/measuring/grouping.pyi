from typing import NamedTuple

class Group(NamedTuple):
    """Reference tokens, and the hypothesis tokens that they were heard as.

    The range of a side that has none is empty, and lies where they would be.
    """

    reference: range
    hypothesis: range

def group_errors(path: str, reference: list[str], hypothesis: list[str]) -> list[Group]:
    """Groups the wrong tokens of a path by spelling. Each is in one group, and no hit is in any.

    path: a letter for each step, C, S, D or I. A `ValueError` says that it does not fit the tokens.
    """
