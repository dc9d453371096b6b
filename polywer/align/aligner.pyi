from array import array
from collections.abc import Iterable, Sequence

from polywer.align.options import Costs, Split

def count(
    references: Iterable[str | Sequence[str]],
    hypotheses: Iterable[str | Sequence[str]],
    split: Split | None = None,
    costs: Costs = ...,
) -> dict[str, array[int]]: ...
def align(
    reference: str | Sequence[str],
    hypothesis: str | Sequence[str],
    split: Split | None = None,
    costs: Costs = ...,
) -> str: ...
