from collections.abc import Callable
from typing import TypeAlias

Wording: TypeAlias = str | Either | Loose | Numeral | tuple[Wording, ...]
Replacement: TypeAlias = str | Readings | tuple[Replacement, ...]

class Either:
    options: tuple[Wording, ...]
    def __init__(self, *options: Wording) -> None: ...

class Loose:
    wording: Wording
    def __init__(self, wording: Wording) -> None: ...

class Numeral:
    value: str
    wording: Wording
    def __init__(self, value: str, wording: Wording) -> None: ...

class AnyWords:
    most: int
    characters_per_word: int
    def __init__(self, most: int, characters_per_word: int = 3) -> None: ...

class Readings:
    default: Replacement
    others: Wording | AnyWords | Callable[[], Wording | None] | None
    numeric: bool
    reference_only: bool
    value: str | None
    digits: str
    text: str
    def __init__(
        self,
        default: Replacement,
        others: Wording | AnyWords | Callable[[], Wording | None] | None = None,
        numeric: bool = False,
        reference_only: bool = False,
        value: str | None = None,
        digits: str = "",
    ) -> None: ...
