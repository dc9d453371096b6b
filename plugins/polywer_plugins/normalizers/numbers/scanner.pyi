from collections.abc import Callable

from regex import Pattern

from polywer.plugin import Replacement
from polywer_plugins.normalizers.numbers.form_index import FormIndex
from polywer_plugins.normalizers.numbers.shapes import Node
from polywer_plugins.normalizers.numbers.tables import Reader, Values

_Say = Callable[[], Callable[[Values, str], Replacement | None]]

class Finder:
    groups: list[str]
    def values_in(self, written: str, spaced: bool) -> Values | None: ...

class ShapeFinder(Finder):
    def __init__(self, read_words: _Say, first: Node, groups: list[str]) -> None: ...

class PatternFinder(Finder):
    def __init__(
        self, read_words: _Say, compiled: Callable[[], Pattern[str]], readers: dict[str, Reader]
    ) -> None: ...

class Scanner:
    def __init__(
        self,
        index: FormIndex,
        spaced: bool,
        suffix_marks: str,
        with_suffix: Callable[[Replacement, str], Replacement],
    ) -> None: ...
    def find(self, given: str) -> list[tuple[int, int, Replacement]]: ...
