from collections.abc import Sequence

from polywer.align.options import Split

def choose_bridges(
    reference: str | Sequence[str],
    hypothesis: str | Sequence[str],
    bridges: Sequence[tuple[int, int, int, int]],
    split: Split | None = None,
) -> list[int]: ...
