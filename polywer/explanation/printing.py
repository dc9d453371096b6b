"""What every explanation can do: print itself, and turn into JSON values."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from math import isnan
from typing import Any

from polywer.results import Score


class Printed(ABC):
    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The text for a terminal, in blocks of one line or more."""

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def to_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = plain(self)
        return content


def plain(value: Any) -> Any:
    if isinstance(value, Score):
        return value.to_dict()
    if isinstance(value, float) and isnan(value):
        return None
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(inner) for key, inner in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value
