from collections.abc import Callable, Mapping, Sequence

Step = tuple[str, int, int]

def matching_ends(
    latin: Sequence[Sequence[Step]],
    native: Callable[[int], Sequence[Step]],
    start: int,
    near: Mapping[str, Mapping[str, int]],
    unwritten: Mapping[str, int],
    budget: int,
) -> set[int]: ...
