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
