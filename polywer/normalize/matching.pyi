from collections.abc import Callable

from polywer.normalize.trace import Match
from polywer.normalize.wordings import Choice

def rewrite(reference: str, hypothesis: str, matches: list[Match]) -> str: ...
def find_matches(
    reference: str,
    reference_spans: list[tuple[int, int, Choice]] | None,
    hypothesis: str,
    hypothesis_spans: list[tuple[int, int, Choice]] | None,
    by_word: bool,
    join: Callable[[str, str], str | None] | None,
    blame: Callable[[str, Exception], Exception],
) -> list[Match]: ...
