from collections.abc import Callable, Iterable

from polywer.normalize.rules import Rule
from polywer.normalize.stages import Stage
from polywer.normalize.wordings import Choice

class Normalized:
    text: str
    spans: list[tuple[int, int, Choice]] | None

class Engine:
    stages: list[Stage]
    tail: int
    def __init__(
        self, rules: Iterable[tuple[str, Rule]], blame: Callable[[str, Exception], Exception]
    ) -> None: ...
    def expect(self, texts: list[str]) -> None: ...
    def normalize(self, text: str, keep: bool = False) -> Normalized: ...
    def tidy(self, text: str) -> str: ...
