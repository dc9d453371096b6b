"""Speaker labels and timestamps inside a table's cells, or after the ids of a file's lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from polywer.inputs import formats
from polywer.inputs.folder import Side
from polywer.inputs.outcome import PairingOutcome, PairSource
from polywer.inputs.transcript import Transcript, open_transcript
from polywer.sources.options import InputOptions
from polywer.sources.source import Source
from polywer.values.segments import Pair, Segment

_LABEL = re.compile(r"\s*([^:：\n]{1,40}[:：](?!\d)|【|\[[^]]*\d\])|.*?(\[)\d+:\d\d")
_NUMBER = re.compile(r"\d+")
_BATCH = 1000


class _Column(Source):
    """The texts of a column, as if they were the lines of a file."""

    def __init__(self, table: Source, texts: list[str]) -> None:
        vars(self).update(vars(table.again({})))
        self.head, self._texts = texts[:1], texts
        # Rows are in no order, so none is a title, and their times do not rise.
        unspoken = "labels" if table.options.says_unspoken("labels") else None
        self.options = InputOptions(spoken="titles,times", unspoken=unspoken)

    def lines(self) -> Iterator[str]:
        return iter(self._texts)

    @property
    def line_count(self) -> int:
        return len(self._texts)


class _Tally:
    """Counts the texts that start with what may be a label, or hold a timestamp."""

    def __init__(self) -> None:
        self._texts = 0
        self._labels: Counter[str] = Counter()

    def add(self, texts: list[str]) -> None:
        self._texts += len(texts) - texts.count("")
        for text in texts:
            is_marked = ":" in text or "：" in text or "[" in text or "【" in text
            if is_marked and (found := _LABEL.match(text, 0, 200)):
                self._labels[_NUMBER.sub("0", found[1] or found[2])] += 1

    @property
    def has_labels(self) -> bool:
        """Whether a third of the texts have one, or a twentieth have one that recurs."""
        recurring = sum(count for count in self._labels.values() if count > 2)
        return max(3 * self._labels.total(), 20 * recurring) >= max(1, self._texts)


def seem_labelled(side: Transcript, texts: Iterator[str]) -> bool:
    """Whether the cells' texts are worth reading `as_prose`.

    A large file is read through only if its first cells have labels. `unless_labelled_late`
    makes up for that.
    """
    if (said := side.source.options.says_unspoken("labels")) is not None:
        return said and any(_LABEL.match(text, 0, 200) for text in texts)
    tally = _Tally()
    tally.add(list(islice(texts, _BATCH)))
    if tally.has_labels or not side.is_streamed:
        tally.add(list(texts))
    return tally.has_labels


def unless_labelled_late(pairs: PairSource, reference: Side, hypothesis: Side) -> PairSource:
    """Refuses a large file with labels that its first cells did not show."""
    unread = {
        field: side.source
        for field, side in (("reference", reference), ("hypothesis", hypothesis))
        if isinstance(side, Transcript) and side.is_streamed and side.has_cells
        if side.source.options.says_unspoken("labels") is None
    }

    def checked(outcome: PairingOutcome) -> Iterator[Pair]:
        tallies, rest = {field: _Tally() for field in unread}, iter(pairs(outcome))
        at_first: dict[str, bool] = {}
        while batch := list(islice(rest, _BATCH)):
            for field, tally in tallies.items():
                tally.add(list(map(attrgetter(field), batch)))
                if field not in at_first:
                    at_first[field] = tally.has_labels
            yield from batch
        for field, tally in tallies.items():
            if tally.has_labels and not at_first[field]:
                raise unread[field].error(
                    f"many texts after the first {_BATCH:,} seem to have speaker labels or "
                    "timestamps. Give --unspoken labels to leave them out, or --spoken labels to "
                    "score them."
                )

    return checked if unread else pairs


def as_prose(source: Source, cells: Iterable[Segment]) -> Transcript:
    """The cells' texts as a plain transcript, in which `line` is the row's.

    Its reader heeds the order of lines, so give the cells in one that their file does not decide.
    """
    lines = [(cell.line, line) for cell in cells for line in cell.text.split("\n") if line.strip()]
    column = _Column(source, [line for _, line in lines])
    plain = formats.plain(column)

    def read(source: Source) -> Iterator[Segment]:
        for segment in plain.read(source):
            segment.line = lines[(segment.line or 1) - 1][0]
            yield segment

    return open_transcript(column, replace(plain, read=read))


def prose_in_cells(side: Transcript) -> Transcript | None:
    """One side's texts `as_prose`, if they are cells that seem to have labels."""
    if not (side.has_cells and seem_labelled(side, (cell.text for cell in side.segments()))):
        return None
    return as_prose(side.source, sorted(side.segments(), key=lambda cell: cell.id or ""))
