"""Finds the tokens of two texts that line up with each other."""

from collections.abc import Iterator

from polywer.plugin import Split, align


def hit_indices(one: str, other: str, split: Split) -> Iterator[tuple[int, int]]:
    """The index in each text of every token that the aligner pairs with an equal one."""
    i = j = 0
    for operation in align(one, other, split):
        if operation == "C":
            yield i, j
        i += operation != "I"
        j += operation != "D"
