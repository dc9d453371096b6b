"""What readers yield, and what the scorer takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Segment:
    """A stretch of transcript.

    Attributes:
        text: what was said.
        id, speaker, language, recording, channel, dataset: labels, where the format has them.
        start, end: its times, in seconds.
        columns: a table row's cells, by name.
        file, line: where it was read. Lines count from 1.
        alternations: the text may hold its author's markup, `{ a / b / @ }` and `(optional)`.
        ignored: nothing that was said between `start` and `end` is to be scored.
        attached: no space parts it from the segment before, as with the timed words of Japanese.
        other_references: further transcripts of this speech, as in a `Pair`.
    """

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


@dataclass(slots=True)
class Pair:
    """A reference and the hypothesis that is aligned with it.

    Where a side has segments, its text is theirs, in order, with one line feed before each that
    is not attached. That is how a place in the text leads back to a line, a speaker and a time.

    Attributes:
        reference, hypothesis: the two texts, as they were written.
        id, language, dataset: labels, where the input has them.
        columns: the other cells of a table's row, by name.
        reference_segments, hypothesis_segments: the pieces of each text, with speakers and times.
        reference_file, hypothesis_file: where each was read.
        alternations: the reference may hold its author's markup, as in a `Segment`.
        other_references: further transcripts of the same speech. The hypothesis may follow any of
            them at each place, and N stays that of `reference`.
    """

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
