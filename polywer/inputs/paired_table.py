"""Tables that hold the references and the hypotheses side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from polywer.inputs.by_id import Keyed, refuse_repeats
from polywer.inputs.cell_labels import as_prose, seem_labelled
from polywer.inputs.guessing import Guessing
from polywer.inputs.hash_set import HashSet
from polywer.inputs.outcome import PairingOutcome
from polywer.inputs.rows import RowReader, label_in, listed_cell
from polywer.inputs.transcript import Table
from polywer.values.joined import join
from polywer.values.segments import Pair, Segment

_MOST_SYSTEMS = 200
_Pairs = Callable[[], Iterator[Pair]]


class PairedTable:
    """A table has a system for each hypothesis column, and for each name in a system column."""

    def __init__(self, table: Table) -> None:
        self._table, self._source, columns = table, table.source, table.columns
        self.reference, self.hypotheses = columns.reference(), columns.hypotheses()
        if self.reference in self.hypotheses:
            raise self._source.error(
                f"only {self.reference!r} holds a transcript. {columns.listing} Choose two with "
                "--ref-column and --hyp-column, or give a second file."
            )
        self._further = columns.further_references()
        self._metadata = columns.metadata([self.reference, *self._further, *self.hypotheses])
        texts = {
            "reference": ", ".join([self.reference, *self._further]),
            "hypothesis": ", ".join(self.hypotheses),
        }
        self._source.details["columns"] = texts | self._metadata
        _ = table.datasets  # refuses a column with too many
        self._guessing: dict[str | None, Guessing] = {}

    def systems(self, fewest: int = 2) -> list[str | None]:
        """The names in the system column, or just None if there are not `fewest` of them."""
        column = self._metadata.get("system")
        if column is None:
            return [None]
        names = dict.fromkeys(map(self._system_of, self._table.rows()))
        if len(names) > _MOST_SYSTEMS:
            raise self._source.error(
                f"column {column!r} names {len(names):,} systems, and the limit is "
                f"{_MOST_SYSTEMS}. If it holds something else, rename it."
            )
        return [*names] if len(names) >= fewest else [None]

    def pairs(self, hypothesis: str, system: str | None, outcome: PairingOutcome) -> Iterator[Pair]:
        rows = RowReader(self._source, self._metadata, self._further)

        def written() -> Iterator[Pair]:
            return rows.pairs(self._rows_of(system), self.reference, hypothesis)

        read: _Pairs = written
        columns = (self._texts(column, system) for column in (self.reference, hypothesis))
        if any(seem_labelled(self._table, texts) for texts in columns):
            read = self._without_labels(written, self._guessing.setdefault(system, Guessing(None)))

        way = self._source.options.pair
        outcome.ways["document" if way == "document" else "row"] = None
        if way == "document":
            yield from _documents(read())
        elif way == "line" or "id" not in self._metadata:
            yield from read()
        else:
            seen = HashSet()
            for pair in read():
                # The same sentence often has the same id in each language and data set.
                if pair.id is not None and not seen.add((pair.id, pair.language, pair.dataset)):
                    self._refuse_repeats(pair, read())
                yield pair
        outcome.missing.update(rows.missing)

    def references(self, system: str | None) -> Iterator[str]:
        """The system's references from the rows that state no language."""
        for row in self._rows_of(system):
            cell = (row.columns or {}).get(self.reference)
            text = next(iter(listed_cell(cell)), cell)
            if isinstance(text, str) and not label_in(row, self._metadata.get("language")):
                yield text

    def _texts(self, column: str, system: str | None) -> Iterator[str]:
        for row in self._rows_of(system):
            cell = (row.columns or {}).get(column)
            yield cell if isinstance(cell, str) else next(iter(listed_cell(cell)), "")

    def _without_labels(self, written: _Pairs, guessing: Guessing) -> _Pairs:
        """The pairs without the labels and timestamps in their cells."""
        rows = sorted(written(), key=attrgetter("reference", "hypothesis"))
        reference = as_prose(self._source, (pair.reference_segments[0] for pair in rows))
        hypothesis = as_prose(self._source, (pair.hypothesis_segments[0] for pair in rows))
        sides = guessing.read(reference, hypothesis)
        references, hypotheses = (side.speech_by_line() for side in sides)
        for side in sides:
            self._source.details |= side.source.details

        def spoken() -> Iterator[Pair]:
            for pair in written():
                (one,), (other,) = pair.reference_segments, pair.hypothesis_segments
                pair.reference = one.text = references.get(one.line, "")
                pair.hypothesis = other.text = hypotheses.get(other.line, "")
                yield pair

        return spoken

    def _refuse_repeats(self, pair: Pair, pairs: Iterable[Pair]) -> None:
        lines = (
            (other.id or "", other.reference_segments[0].line)
            for other in pairs
            if (other.language, other.dataset) == (pair.language, pair.dataset)
        )
        refuse_repeats(
            Keyed(self._source.name, lambda: lines, lambda line: f"line {line}"),
            pair.id or "",
            ", name another column with --id-column, or give --pair line to score every row",
        )

    def _rows_of(self, system: str | None) -> Iterable[Segment]:
        rows = self._table.rows()
        return rows if system is None else (row for row in rows if self._system_of(row) == system)

    def _system_of(self, row: Segment) -> str:
        return label_in(row, self._metadata["system"]) or "(unnamed)"


def _documents(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """One pair for each recording, language and data set."""
    groups: dict[tuple[str | None, ...], tuple[list[Segment], list[Segment]]] = {}
    for pair in pairs:
        key = pair.reference_segments[0].recording, pair.language, pair.dataset
        ones, others = groups.setdefault(key, ([], []))
        ones += pair.reference_segments
        others += pair.hypothesis_segments
    return (join(key[0], *sides) for key, sides in groups.items())
