from collections.abc import Callable, Mapping

Step = tuple[str, int, int]

class Spelling:
    text: str
    def __init__(self, text: str, find: Callable[[str, int], list[Step]]) -> None: ...
    def steps(self, at: int) -> list[Step]: ...

def matching_ends(
    latin: Spelling,
    native: Spelling,
    start: int,
    near: Mapping[str, Mapping[str, int]],
    unwritten: Mapping[str, int],
    budget: int,
) -> set[int]: ...
