from collections.abc import Callable, Collection, Mapping
from typing import Any

from polywer.plugin import Replacement, Wording

from .tables import Values
from .verbalizer import Verbalizer

class Phrasing:
    def __init__(
        self,
        verbalizer: Verbalizer,
        key: str,
        data: Mapping[str, Any],
        groups: Collection[str] | None,
        whole: str | None = None,
    ) -> None: ...
    def default(self, values: Values) -> str | None: ...
    def every(self, values: Values) -> Wording | None: ...
    def replacement(
        self, others: Callable[[Values, str], Wording | None], values: Values, written: str
    ) -> Replacement | None: ...
