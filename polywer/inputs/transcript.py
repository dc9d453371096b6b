"""A file together with its reader: one side of a comparison, or a table with both."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from polywer.components.reader import Reader, Shape
from polywer.inputs import formats
from polywer.inputs.bytes_literals import with_bytes_decoded
from polywer.inputs.rows import Rows, label
from polywer.inputs.witness import Mark
from polywer.sources import limits
from polywer.sources.columns import Columns, names_audio
from polywer.sources.guesses import Guess, Unspoken
from polywer.sources.options import InputOptions
from polywer.sources.source import Source, without_colours
from polywer.support.collector import collector_paused
from polywer.values.segments import Segment

_KEPT_IN_MEMORY = 8 * limits.MIB
_ROWS_FOR_NAMES = 100
MOST_DATASETS = 500


class Transcript:
    """One way of reading a file.

    decisions: the answers to its reader's guesses that are final.
    marks: where `polywer.inputs.guessing` keeps what each guess would leave out.
    """

    def __init__(self, source: Source, reader: Reader | None = None) -> None:
        self.source, self.name, self.role = source, source.name, source.role
        self.column: str | None = None
        self.decisions: dict[Guess, bool] = {}
        self.marks: dict[Guess, list[Mark]] = {}
        declared = declared_format(source.options, source.role)
        self._given = reader or (formats.named(declared) if declared else None)
        source.declared = self._given is not None
        with collector_paused():
            self.reader = self._given or formats.choose(source)
            self._kept = self._read_if_small()
        self._has_ids = True
        self._dataset: tuple[str | None] | None = None
        self._speech: Mapping[int | None, str] | None = None
        self._readings: dict[frozenset[tuple[Guess, bool]], Transcript] = {}

    def undecided(self, kind: str | None = None) -> list[Guess]:
        """The guesses that its reader made and that are still to be weighed."""
        if self.is_empty or self.is_table:
            return []
        guesses = (guess for guess in self.source.guesses if guess not in self.decisions)
        return [guess for guess in guesses if kind in (None, guess[0])]

    def assuming(self, verdicts: Mapping[Guess, bool]) -> Transcript:
        """The file as it reads if these guesses are answered so. True leaves their text out."""
        decisions = {**self.decisions, **verdicts}
        if all(self._leaves_out(guess) == verdict for guess, verdict in verdicts.items()):
            other = copy.copy(self)
        else:
            key = frozenset(decisions.items())
            if key not in self._readings:
                self._readings[key] = Transcript(self.source.again(decisions), self._given)
            other = copy.copy(self._readings[key])
            other.marks = {
                guess: marks for guess, marks in self.marks.items() if guess in decisions
            }
        other.decisions = decisions
        return other

    def with_ids(self) -> Transcript | None:
        """A plain text as it reads if each line starts with an id. None for any other file."""
        if self.shape != "lines" or self.is_table or self.source.declared:
            return None
        source = self.source.again()
        reader = formats.with_ids(source)
        return Transcript(source, reader) if reader else None

    def without_ids(self) -> Transcript:
        """A table whose ids only number its segments."""
        other = copy.copy(self)
        other._has_ids = False
        vars(other).pop("_rows", None)
        return other

    def holding(self, segments: list[Segment]) -> Transcript:
        """A transcript of only these segments of the file, with no guesses left to decide."""
        part = Reader(name=self.reader.name, summary="", read=lambda source: segments)
        return Transcript(self.source.again(), part)

    def with_speech(self, speech: Mapping[int | None, str], prose: Transcript) -> Transcript:
        """The file with `speech` for the text of each line, as `prose` has read its cells."""
        other = copy.copy(self)
        other._speech = speech
        other.decisions, other.marks = self.decisions | prose.decisions, self.marks | prose.marks
        self.source.details |= prose.source.details
        return other

    def for_column(self, column: str) -> Transcript:
        other = copy.copy(self)
        other.column = column
        return other

    def of_dataset(self, name: str | None) -> Transcript:
        """The rows of one of `datasets`."""
        other = copy.copy(self)
        other._dataset = (name,)
        return other

    @cached_property
    def datasets(self) -> list[str | None]:
        """The names in a table's data set column, if it has one. None stands for an empty cell."""
        if self._dataset_column is None:
            return []
        names = list(dict.fromkeys(map(self._dataset_of, self.as_read())))
        if len(names) > MOST_DATASETS:
            raise self.source.error(
                f"column {self._dataset_column!r} names {len(names):,} data sets, and the limit is "
                f"{MOST_DATASETS}. If it holds something else, give --dataset-column none."
            )
        return names

    @cached_property
    def _dataset_column(self) -> str | None:
        return self.columns.others(self.text_columns).get("dataset") if self.is_table else None

    def _dataset_of(self, row: Segment) -> str | None:
        return label((row.columns or {}).get(self._dataset_column or ""))

    @property
    def is_table(self) -> bool:
        return self.reader.shape == "table" and not self.is_empty

    @property
    def has_cells(self) -> bool:
        """Whether its reader takes each text as it stands, from a row or from beside an id."""
        return self.is_table or self.shape == "utterances"

    @property
    def has_both_sides(self) -> bool:
        return self.is_table and self.columns.has_both_sides

    @cached_property
    def is_empty(self) -> bool:
        return next(iter(self.as_read()), None) is None

    def refuse_if_empty(self, *, has_partner: bool = True) -> None:
        if self.is_empty:
            remedy = " If nothing was said or recognized, give --missing empty."
            raise self.source.error(f"the file holds no text.{remedy if has_partner else ''}")

    @property
    def shape(self) -> Shape:
        if self.is_empty:
            return "document"
        return self._rows.shape if self.is_table else self.reader.shape

    @cached_property
    def columns(self) -> Columns:
        """The columns of the first rows and, if the file is small, any that later rows add."""
        rows = (row.columns or {} for row in self._kept or self._read())
        sample = list(islice(rows, _ROWS_FOR_NAMES))
        names = {name for row in sample for name in row}
        for row in rows if self._kept else ():
            if not names.issuperset(row):
                names.update(row)
                sample.append(row)
        return Columns(self.source, sample)

    @property
    def text_columns(self) -> list[str]:
        if self.role == "hypothesis":
            return self.columns.hypotheses()
        return [self.columns.reference()] if self.role else self.columns.only_side()

    @property
    def missing(self) -> Counter[str]:
        """How many cells lacked their text, the last time that the segments were read."""
        return self._rows.missing if self.is_table else Counter()

    def segments(self) -> Iterator[Segment]:
        segments = iter(self.as_read())
        if self.is_table:
            side = "hypotheses" if self.role == "hypothesis" else "references"
            if dataset := self._dataset:
                segments = (row for row in segments if self._dataset_of(row) in dataset)
            segments = self._rows.segments(segments, self.column or self.text_columns[0], side)
        if (speech := self._speech) is None:
            return segments
        return (segment.with_text(speech.get(segment.line, "")) for segment in segments)

    def as_read(self) -> Iterable[Segment]:
        """The reader's own segments. Those of a large corpus are read anew each time."""
        if self._kept is not None:
            return self._kept
        is_table = self.reader.shape == "table"
        return self._with_known_columns(self._read()) if is_table else self._read()

    def _read_if_small(self) -> list[Segment] | None:
        if not self.reader.binary and not self.source.head:
            return []
        is_one_pair = self.reader.shape == "document"
        return list(self._read()) if is_one_pair or self.source.size <= _KEPT_IN_MEMORY else None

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

    def record(self) -> dict[str, Any]:
        source = self.source
        record: dict[str, Any] = {
            "path": source.path,
            "sha256": source.sha256(),
            "format": self.reader.name,
        }
        record |= {"encoding": None} | source.details
        guesses = [
            {"kind": guess[0], "spoken": not self.decisions[guess]}
            for guess in self.decisions
            if self.marks.get(guess)
        ]
        return record | {"guesses": guesses} if guesses else record

    @property
    def notes(self) -> list[str]:
        return self.source.notes

    @cached_property
    def _rows(self) -> Rows:
        texts = self.text_columns
        is_reference = self.role != "hypothesis" and len(self.source.options.ref_columns) > 1
        further = self.columns.further_references() if is_reference else []
        texts = [*texts, *further]
        others = self.columns.others(texts)
        others.pop("system", None)
        if not self._has_ids:
            del others["id"]
            if audio := next(filter(names_audio, self.columns.names), None):
                others.setdefault("recording", audio)
        self.source.details["columns"] = {self.role or "text": ", ".join(texts)} | others
        return Rows(self.source, others, further)

    def _leaves_out(self, guess: Guess) -> bool:
        likelihood = self.source.guesses.get(guess, Unspoken.UNLIKELY)
        return self.decisions.get(guess, likelihood >= Unspoken.PROBABLE)

    def _read(self) -> Iterator[Segment]:
        segments = with_bytes_decoded(self.reader.read(self.source))
        return segments if self.reader.shape == "table" else self._with_file(segments)

    def _with_file(self, segments: Iterator[Segment]) -> Iterator[Segment]:
        for segment in segments:
            segment.file = self.name
            if "\x1b" in segment.text:  # JSON hides colour codes from `Source` in escapes
                segment.text = without_colours(segment.text)
            yield segment


def declared_format(options: InputOptions, role: str | None) -> str | None:
    by_role = {"reference": options.ref_format, "hypothesis": options.hyp_format}
    return by_role.get(role or "") or options.input_format
