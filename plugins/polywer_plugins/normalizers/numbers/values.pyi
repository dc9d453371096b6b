from .tables import Entry

class Value:
    written: str
    digits: str | None
    trimmed: str | None
    entry: Entry | None
    def __init__(
        self, written: str, digits: str | None = None, entry: Entry | None = None
    ) -> None: ...
