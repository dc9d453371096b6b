from collections.abc import Callable

class Inventory:
    def __init__(self, near: dict[str, dict[str, int]], unwritten: dict[str, int]) -> None: ...

class Spelling:
    def __init__(
        self,
        text: str,
        find: Callable[[str, int], list[tuple[str, int, int]]],
        inventory: Inventory,
    ) -> None: ...

def matching_ends(
    spellings: list[Spelling], native: Spelling, start: int, budget: int
) -> set[int]: ...
