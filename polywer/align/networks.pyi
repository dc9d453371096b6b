from collections.abc import Callable, Sequence

MOST_CELLS: int

def align_networks(
    reference: Sequence[tuple[str, float, Sequence[int]]],
    hypothesis: Sequence[tuple[str, float, Sequence[int]]],
    same: Callable[[int, int], bool] | None = None,
) -> list[tuple[str, int, int]]: ...
