from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

@dataclass
class Segment:
    text: str
    id: str | None = None
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    language: str | None = None
    columns: Mapping[str, Any] | None = None
    line: int | None = None
    file: str | None = None
    recording: str | None = None
    channel: str | None = None
    alternations: bool = False
    ignored: bool = False
    attached: bool = False
    dataset: str | None = None
    other_references: Sequence[str] = ()
    def with_text(self, text: str) -> Segment: ...

@dataclass
class Pair:
    reference: str
    hypothesis: str
    id: str | None = None
    language: str | None = None
    columns: Mapping[str, Any] | None = None
    reference_segments: Sequence[Segment] = ()
    hypothesis_segments: Sequence[Segment] = ()
    reference_file: str | None = None
    hypothesis_file: str | None = None
    alternations: bool = False
    other_references: Sequence[str] = ()
    dataset: str | None = None
