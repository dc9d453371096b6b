from collections.abc import Callable

from polywer.normalize.chain import Match, Span

def rewrite(reference: str, hypothesis: str, matches: list[Match]) -> str: ...
def find_matches(
    reference: str,
    reference_spans: list[Span] | None,
    hypothesis: str,
    hypothesis_spans: list[Span] | None,
    by_word: bool,
    join: Callable[[str, str], str | None] | None,
    blame: Callable[[str, Exception], Exception],
) -> list[Match]: ...
