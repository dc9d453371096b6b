"""What a metric reports beside its rate, and how such values are written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isnan
from typing import NamedTuple, TypeAlias

FRACTION = "fraction"
ABSENT = "–"

# A number, None where it is undefined, texts with their counts, or texts.
Value: TypeAlias = float | Mapping[str, float] | Sequence[str] | None


class Figure(NamedTuple):
    """A named value, such as recall.

    Attributes:
        name: what reports call it.
        value: a number, None where it is undefined, texts, or texts with their counts.
        unit: "fraction", which is shown in percent; "" for a count or a list; or such as "ms".
        of: the part of the whole that it describes, such as one punctuation mark.
    """

    name: str
    value: Value
    unit: str = FRACTION
    of: str = ""

    @property
    def key(self) -> str:
        """NAME, or NAME:PART, as JSON and gates know it."""
        return f"{self.name}:{self.of}" if self.of else self.name

    @property
    def is_list(self) -> bool:
        """Whether its value is texts, with or without counts."""
        return isinstance(self.value, Mapping | Sequence)

    def written(self, most: int | None = None) -> str:
        """Returns the value as text. A list stops after `most` items."""
        value = self.value
        if not isinstance(value, Mapping | Sequence):
            return written(value, self.unit)
        items = list(value)[:most]
        if isinstance(value, Mapping):
            items = [f"{item} ({value[item]:,})" if value[item] > 1 else item for item in items]
        more = len(value) - len(items)
        return "; ".join([*items, f"and {more:,} more"] if more else items)


def scale(unit: str) -> int:
    """What a value is multiplied by when it is shown."""
    return 100 if unit == FRACTION else 1


def written(value: float | None, unit: str) -> str:
    if value is None or isnan(value):
        return ABSENT
    if unit == FRACTION:
        return f"{value:.2%}"
    number = f"{value:z,.2f}".rstrip("0").rstrip(".")
    return f"{number} {unit}" if unit else number
