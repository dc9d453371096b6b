from collections.abc import Sequence

def choose_alternatives(
    slots: Sequence[Sequence[Sequence[str]]], hypothesis: Sequence[str]
) -> list[int]: ...
