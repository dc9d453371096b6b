from collections.abc import Iterable

class Keys:
    longest: int
    spellings: list[str]
    def __init__(self, spellings: Iterable[str]) -> None: ...
