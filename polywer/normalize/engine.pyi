from collections.abc import Sequence

from polywer.normalize.changes import Change

class Normalized:
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    changes: list[Change]

class Engine:
    def normalize(self, text: str, keep: bool = False) -> Normalized: ...
    def trace(self, text: str) -> Normalized: ...
