from collections.abc import Iterable
from typing import Any, TypeVar

_Number = TypeVar("_Number", bound=float)

def all_plain_str(items: list[Any]) -> bool: ...
def total(column: Iterable[_Number]) -> _Number: ...
