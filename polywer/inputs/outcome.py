"""The record of how one system was paired."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from polywer.values.segments import Pair


@dataclass
class PairingOutcome:
    """How one system was paired. It is complete once the pairs have all been taken.

    policy: the value of --missing.
    ways: what it was paired by, such as "id", in order of first use.
    key: the column that paired the rows, if it is not that of the ids.
    missing: how many "references" and "hypotheses" were lacking.
    """

    policy: str
    ways: dict[str, None] = field(default_factory=dict)
    key: str | None = None
    missing: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"paired": ", ".join(self.ways)}
        if self.key:
            record["paired_by_column"] = self.key
        if self.policy != "error":
            counts = {side: self.missing[side] for side in ("references", "hypotheses")}
            record["missing"] = {"policy": self.policy, **counts}
        return record


# Yields one system's pairs, and records in the outcome how they were paired.
PairSource: TypeAlias = Callable[[PairingOutcome], Iterator[Pair]]
