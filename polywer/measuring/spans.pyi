from collections.abc import Sequence
from typing import NamedTuple

from polywer.normalize.trace import Traced

class Piece(NamedTuple):
    """Some steps of a path, their span in each original text, and their first token there.

    On a side where it has no token, the span is empty and lies at the end of the token before.
    """

    operations: str
    reference_start: int
    reference_end: int
    hypothesis_start: int
    hypothesis_end: int
    reference_token: int
    hypothesis_token: int
    @property
    def reference_span(self) -> tuple[int, int]: ...
    @property
    def hypothesis_span(self) -> tuple[int, int]: ...

def token_places(text: str, tokens: Sequence[str]) -> tuple[list[int], list[int]]: ...
def unchanged_word_spans(original: str, words: list[str]) -> list[tuple[int, int]] | None:
    """Each word's span in a text that has just these words, but for case and punctuation.

    Most sentences are like that, and need not be traced through the steps. The others give None.
    """

def token_spans(
    traced: Traced, starts: list[int], ends: list[int]
) -> tuple[list[int], list[int]]: ...
def cut_path(
    path: str,
    reference: tuple[str, list[int], list[int]],
    hypothesis: tuple[str, list[int], list[int]],
) -> list[Piece]: ...
