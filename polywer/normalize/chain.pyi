from collections.abc import Callable, Sequence

from polywer.normalize.engine import Engine, Normalized
from polywer.normalize.rules import Rule
from polywer.normalize.window import Match
from polywer.normalize.wordings import Span

REVISION: int

class Chain:
    rules: Sequence[tuple[str, Rule]]
    spaced: bool
    blame: Callable[[str, Exception], Exception]
    engine: Engine
    def __init__(
        self,
        rules: Sequence[tuple[str, Rule]],
        spaced: bool,
        blame: Callable[[str, Exception], Exception],
    ) -> None: ...
    def normalize(self, text: str) -> str: ...
    def settle(
        self, references: list[str], hypotheses: list[str]
    ) -> tuple[list[str], list[str]]: ...
    def settle_readings(
        self, references: list[str], hypotheses: list[str]
    ) -> tuple[list[str], list[str]]: ...
    def settle_spaces(self, references: list[str], hypotheses: list[str]) -> list[str]: ...
    def match(
        self, reference: Normalized, hypothesis: Normalized, log: list[list[Match]] | None = None
    ) -> Normalized: ...
    def spans(self, normalized: Normalized) -> list[Span]: ...
