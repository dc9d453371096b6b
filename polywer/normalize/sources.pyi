from array import array
from collections.abc import Iterator

from polywer.normalize.engine import Engine
from polywer.normalize.window import Match

class Change:
    step: str
    start: int
    end: int
    before: str
    after: str
    matched: bool
    def __init__(
        self, step: str, start: int, end: int, before: str, after: str, matched: bool = False
    ) -> None: ...
    def moved(self, start: int, end: int) -> Change: ...

class Sourced:
    def text(self) -> str: ...
    def offsets(self) -> tuple[array[int], array[int]]: ...

class Trace:
    out: Sourced
    def __iter__(self) -> Iterator[Change]: ...
    def tidy(self, tidy: str) -> None: ...
    def match(self, matches: list[Match]) -> None: ...

class Tracer:
    def __init__(self, engine: Engine) -> None: ...
    def trace(self, text: str) -> Trace: ...
