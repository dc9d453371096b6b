from collections.abc import Sequence

def align_timed(
    reference: Sequence[str],
    hypothesis: Sequence[str],
    reference_times: Sequence[tuple[float, float]],
    hypothesis_times: Sequence[tuple[float, float]],
) -> str: ...
