from collections.abc import Sequence

from polywer.align.options import Costs

def choose_alternatives(
    slots: Sequence[Sequence[Sequence[str]]], hypothesis: Sequence[str], costs: Costs = ...
) -> list[int]: ...
