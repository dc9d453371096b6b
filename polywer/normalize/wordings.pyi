from collections.abc import Callable

from polywer.normalize.rules import Readings

class Choice:
    step: str
    readings: Readings
    def __init__(
        self,
        step: str,
        readings: Readings,
        default: str | None,
        numeric: bool,
        finish: Callable[[str], str],
    ) -> None: ...
