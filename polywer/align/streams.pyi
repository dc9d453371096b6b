from collections.abc import Iterable, Sequence

def assign_segments(
    segments: Iterable[Sequence[str]], streams: Sequence[Sequence[str]], owners: Iterable[int]
) -> list[int]: ...
