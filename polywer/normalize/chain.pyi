from collections.abc import Callable, Sequence

from polywer.matching.window import Match
from polywer.matching.wordings import Span
from polywer.normalize.engine import Engine, Normalized
from polywer.normalize.rules import Rule

REVISION: int

class Chain:
    rules: Sequence[tuple[str, Rule]]
    spaced: bool
    wrap_error: Callable[[str, Exception], Exception]
    engine: Engine
    def __init__(
        self,
        rules: Sequence[tuple[str, Rule]],
        spaced: bool,
        wrap_error: Callable[[str, Exception], Exception],
    ) -> None: ...
    def normalize(self, text: str) -> str: ...
    def prepare(
        self, references: list[str], hypotheses: list[str]
    ) -> tuple[list[str], list[str]]: ...
    def prepare_letters(
        self, references: list[str], hypotheses: list[str]
    ) -> tuple[list[str], list[str]]: ...
    def join_words(self, references: list[str], hypotheses: list[str]) -> list[str]: ...
    def match(
        self, reference: Normalized, hypothesis: Normalized, log: list[list[Match]] | None = None
    ) -> Normalized: ...
    def spans(self, normalized: Normalized) -> list[Span]: ...
