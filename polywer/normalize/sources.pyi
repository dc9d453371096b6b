from collections.abc import Callable, Iterable

from polywer.normalize.rules import Replacement
from polywer.normalize.stages import Stage
from polywer.normalize.trace import Change

class Sourced:
    @staticmethod
    def original(text: str) -> Sourced: ...
    def text(self) -> str: ...
    def offsets(self) -> tuple[list[int], list[int]]: ...
    def tidied(self, tidy: str) -> Sourced: ...
    def edited(
        self,
        edits: list[tuple[int, int, str, str]],
        changes: list[Change],
        change_type: type[Change],
    ) -> Sourced: ...

def default_text(replacement: Replacement) -> str: ...

class Tracer:
    changes: list[Change]
    def __init__(
        self,
        stages: list[Stage],
        change_type: type[Change],
        small_edits: Callable[[str, str], Iterable[tuple[int, int, Replacement]]],
    ) -> None: ...
    def finish(self, text: Sourced) -> Sourced: ...
