from collections.abc import Callable, Sequence

from polywer.normalize.chain import Match, Span
from polywer.normalize.rules import Joins

def rewrite(reference: str, hypothesis: str, matches: list[Match]) -> str: ...
def find_matches(
    reference: str,
    reference_spans: list[Span] | None,
    hypothesis: str,
    hypothesis_spans: list[Span] | None,
    by_word: bool,
    joins: Sequence[tuple[str, Joins]],
    blame: Callable[[str, Exception], Exception],
) -> list[Match]: ...
