from collections.abc import Callable, Mapping
from typing import Any

from polywer.plugin import Wording

from .libraries import Libraries
from .phrasing import Phrasing

class Spelling:
    def default(self, digits: str) -> str | None: ...
    def every(self, digits: str) -> Wording | None: ...

class Speller(Spelling):
    def __init__(
        self,
        name: str,
        data: Mapping[str, Any],
        libraries: Libraries,
        spellers: Mapping[str, Spelling],
        read_phrasing: Callable[[str, Mapping[str, Any], list[str]], Phrasing],
    ) -> None: ...
    def read_all(self) -> None: ...
    def texts(self, digits: str) -> list[str]: ...
