"""A file together with its reader: one side of a comparison, or a table with both."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import islice
from typing import Any, Self

from polywer.components.reader import Reader, Shape
from polywer.inputs import formats
from polywer.inputs.bytes_literals import BytesLiterals
from polywer.inputs.evidence import Omission
from polywer.inputs.rows import RowReader, label_in
from polywer.sources import limits
from polywer.sources.columns import ColumnChoice, names_audio
from polywer.sources.guesses import Guess, Unspoken
from polywer.sources.source import Source, without_colours
from polywer.support.collector import collector_paused
from polywer.values.segments import Segment

_KEPT_IN_MEMORY = 8 * limits.MIB
_ROWS_FOR_NAMES = 100
_MOST_DATASETS = 500


def open_transcript(source: Source, reader: Reader | None = None) -> Transcript:
    """Reads a file with this reader, else the one that the user named, else the one that fits."""
    if reader is None and (name := source.options.format_of(source.role)):
        reader = formats.named(name)
    source.declared = reader is not None
    with collector_paused():
        reader = reader or formats.choose(source)
        if reader.shape in ("document", "turns", "words"):
            source.must_fit_in_memory()
        if reader.shape == "table" and not (table := Table(source, reader)).is_empty:
            return table
        return Transcript(source, reader)


class Transcript:
    """One way of reading a file. The methods that give another way leave this one as it is.

    decisions: the final answers to its reader's guesses. True leaves the text out.
    omissions: what each guess would leave out, once `polywer.inputs.guessing` has looked.
    """

    def __init__(self, source: Source, reader: Reader) -> None:
        self.source, self.reader, self.name = source, reader, source.name
        self.decisions: dict[Guess, bool] = {}
        self.omissions: dict[Guess, list[Omission]] = {}
        self._speech_by_line: Mapping[int | None, str] | None = None
        self._rereadings: dict[frozenset[tuple[Guess, bool]], Transcript] = {}
        self._decoded: Callable[[], Iterable[Segment]] = partial(reader.read, source)
        if reader.binary or source.may_have_bytes_literals:
            self._decoded = BytesLiterals(self._decoded).segments
        self._kept: list[Segment] | None = None
        if not reader.binary and not source.head:
            self._kept = []
        elif reader.shape == "document" or source.size <= _KEPT_IN_MEMORY:
            self._kept = list(self._read())
        self.is_empty = not self._kept if self._kept is not None else not any(self._read())

    @property
    def shape(self) -> Shape:
        return "document" if self.is_empty else self.reader.shape

    @property
    def has_cells(self) -> bool:
        """Whether its reader takes each text as it stands, from a row or from beside an id."""
        return self.shape == "utterances"

    @property
    def is_streamed(self) -> bool:
        """Whether it is too large to keep, so that each pass over it reads the file again."""
        return self._kept is None

    @property
    def notes(self) -> list[str]:
        return self.source.notes

    def refuse_if_empty(self, *, has_partner: bool = True) -> None:
        if self.is_empty:
            remedy = " If nothing was said or recognized, give --missing empty."
            raise self.source.error(f"the file holds no text.{remedy if has_partner else ''}")

    def segments(self) -> Iterator[Segment]:
        """The segments from the start. Those of a large corpus are read anew each time."""
        segments = self._segments()
        if (speech := self._speech_by_line) is None:
            return segments
        return (segment.with_text(speech.get(segment.line, "")) for segment in segments)

    def undecided(self, kind: str | None = None) -> list[Guess]:
        """The guesses that its reader made and that are still to be weighed."""
        guesses = [] if self.is_empty else self.source.guesses
        return [each for each in guesses if each not in self.decisions and kind in (None, each[0])]

    def assuming(self, verdicts: Mapping[Guess, bool]) -> Transcript:
        """The file as it reads with these further `decisions`."""
        decisions = {**self.decisions, **verdicts}
        if all(self._leaves_out(guess) == verdict for guess, verdict in verdicts.items()):
            other = copy.copy(self)
        else:
            key = frozenset(decisions.items())
            if key not in self._rereadings:
                reader = self.reader if self.source.declared else None
                self._rereadings[key] = open_transcript(self.source.again(decisions), reader)
            other = copy.copy(self._rereadings[key])
            other.omissions = {g: found for g, found in self.omissions.items() if g in decisions}
        other.decisions = decisions
        return other

    def with_ids(self) -> Transcript | None:
        """A plain text as it reads if each line starts with an id. None for any other file."""
        if self.reader.shape != "lines" or self.is_empty or self.source.declared:
            return None
        source = self.source.again()
        reader = formats.with_ids(source)
        return open_transcript(source, reader) if reader else None

    def holding(self, segments: list[Segment]) -> Transcript:
        """A transcript of only these segments of the file, with no guesses left to decide."""
        part = Reader(name=self.reader.name, summary="", read=lambda _: segments)
        return Transcript(self.source.again(), part)

    def with_speech_of(self, prose: Transcript) -> Self:
        """The file with only what is left of each text in `prose`, which has read its cells."""
        other = copy.copy(self)
        other._speech_by_line = prose.speech_by_line()
        other.decisions = self.decisions | prose.decisions
        other.omissions = self.omissions | prose.omissions
        self.source.details |= prose.source.details
        return other

    def speech_by_line(self) -> dict[int | None, str]:
        """The text of each line that has any segments."""
        lines: dict[int | None, list[str]] = {}
        for segment in self.segments():
            lines.setdefault(segment.line, []).append(segment.text)
        return {line: "\n".join(texts) for line, texts in lines.items()}

    def record(self) -> dict[str, Any]:
        """Its entry among the `inputs` of a report."""
        source = self.source
        record = {"path": source.path, "sha256": source.sha256(), "format": self.reader.name}
        weighed = (guess for guess in self.decisions if self.omissions.get(guess))
        verdicts = dict.fromkeys((guess[0], not self.decisions[guess]) for guess in weighed)
        guesses = [{"kind": kind, "spoken": spoken} for kind, spoken in verdicts]
        details = {"encoding": None} | source.details
        return record | details | ({"guesses": guesses} if guesses else {})

    def _leaves_out(self, guess: Guess) -> bool:
        likelihood = self.source.guesses.get(guess, Unspoken.UNLIKELY)
        return self.decisions.get(guess, likelihood >= Unspoken.PROBABLE)

    def _segments(self) -> Iterator[Segment]:
        return self._read() if self._kept is None else iter(self._kept)

    def _read(self) -> Iterator[Segment]:
        for segment in self._decoded():
            segment.file = self.name
            if "\x1b" in segment.text:  # JSON hides colour codes from `Source` in escapes
                segment.text = without_colours(segment.text)
            yield segment


class Table(Transcript):
    """A file of rows, of which there is at least one. Its segments are one column's texts."""

    def __init__(self, source: Source, reader: Reader) -> None:
        super().__init__(source, reader)
        self._column: str | None = None
        self._only_datasets: list[str | None] | None = None
        self._has_ids = True

    @property
    def shape(self) -> Shape:
        return self._row_reader.shape

    @property
    def has_cells(self) -> bool:
        return True

    @property
    def missing(self) -> Counter[str]:
        """How many cells lacked their text, the last time that the segments were read."""
        return self._row_reader.missing

    @cached_property
    def columns(self) -> ColumnChoice:
        """The columns of the first rows and, if the file is small, any that later rows add."""
        rows = (row.columns or {} for row in self._kept or self._read())
        sample = list(islice(rows, _ROWS_FOR_NAMES))
        if self._kept:
            names = {name for row in sample for name in row}
            for row in rows:
                if not names.issuperset(row):
                    names.update(row)
                    sample.append(row)
        return ColumnChoice(self.source, sample)

    @property
    def text_columns(self) -> list[str]:
        """The columns that hold this side's texts. A hypothesis may have one for each system."""
        if self.source.role == "hypothesis":
            return self.columns.hypotheses()
        return [self.columns.reference()] if self.source.role else self.columns.only_side()

    @cached_property
    def datasets(self) -> list[str | None]:
        """The names in its data set column, if it has one. None stands for an empty cell."""
        if self._dataset_column is None:
            return []
        names = list(dict.fromkeys(map(self._dataset_of, self.rows())))
        if len(names) > _MOST_DATASETS:
            raise self.source.error(
                f"column {self._dataset_column!r} names {len(names):,} data sets, and the limit is "
                f"{_MOST_DATASETS}. If it holds something else, give --dataset-column none."
            )
        return names

    def rows(self) -> Iterable[Segment]:
        """The reader's own segments, which have cells and no text."""
        return self._kept or self._with_known_columns(self._read())

    def undecided(self, kind: str | None = None) -> list[Guess]:
        return []  # any guesses are those of readers that were tried on it

    def assuming(self, verdicts: Mapping[Guess, bool]) -> Transcript:
        return self

    def for_column(self, column: str) -> Table:
        other = copy.copy(self)
        other._column = column
        return other

    def of_dataset(self, name: str | None) -> Table:
        """The rows of one of `datasets`."""
        other = copy.copy(self)
        other._only_datasets = [name]
        return other

    def without_ids(self) -> Table:
        """The table as it reads if its ids only number its segments."""
        other = copy.copy(self)
        other._has_ids = False
        vars(other).pop("_row_reader", None)
        return other

    @cached_property
    def _dataset_column(self) -> str | None:
        return self.columns.metadata(self.text_columns).get("dataset")

    def _dataset_of(self, row: Segment) -> str | None:
        return label_in(row, self._dataset_column)

    @cached_property
    def _row_reader(self) -> RowReader:
        role, texts = self.source.role, self.text_columns
        has_further = role != "hypothesis" and len(self.source.options.ref_columns) > 1
        further = self.columns.further_references() if has_further else []
        metadata = self.columns.metadata([*texts, *further])
        metadata.pop("system", None)
        if not self._has_ids:
            del metadata["id"]
            if audio := next(filter(names_audio, self.columns.names), None):
                metadata.setdefault("recording", audio)
        self.source.details["columns"] = {role or "text": ", ".join([*texts, *further])} | metadata
        return RowReader(self.source, metadata, further)

    def _segments(self) -> Iterator[Segment]:
        rows = self.rows()
        if names := self._only_datasets:
            rows = (row for row in rows if self._dataset_of(row) in names)
        side = "hypotheses" if self.source.role == "hypothesis" else "references"
        return self._row_reader.segments(rows, self._column or self.text_columns[0], side)

    def _read(self) -> Iterator[Segment]:
        return iter(self._decoded())

    def _with_known_columns(self, rows: Iterable[Segment]) -> Iterator[Segment]:
        """A large file's columns were chosen by its first rows, so the rest may add none."""
        names = set(self.columns.names)
        for row in rows:
            if not names.issuperset(row.columns or ()):
                new = [name for name in row.columns or () if name not in names]
                if late := next(filter(self.columns.would_use, new), None):
                    raise self.source.error(
                        f"{late!r} is in this row, but not in the first {_ROWS_FOR_NAMES}. Add it "
                        "to every row, as null where it is unknown.",
                        row.line,
                    )
                names.update(new)
            yield row
