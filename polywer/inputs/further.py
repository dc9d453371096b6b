"""Further references that lie in files of their own."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from polywer.errors import InputError
from polywer.inputs.folder import Side
from polywer.inputs.outcome import PairingOutcome, PairSource
from polywer.values.segments import Pair

# Their role among a report's inputs.
FURTHER = "further reference"


class FurtherReference:
    """A file that is paired with the first reference as a system's would be.

    pairs: makes those pairs. Where the file lacks a text, the other references stand alone.
    """

    def __init__(self, side: Side, pairs: PairSource) -> None:
        self.side = side
        self._pairs = pairs
        self._outcome = PairingOutcome("empty")

    def text_for(self, pair: Pair) -> str:
        """Raises `InputError` if it was paired with other pieces of the reference than this."""
        text = self._texts.get(_place(pair))
        if text is None and pair.reference.strip():
            raise InputError(
                f"{self.side.name} cannot be cut into the pieces in which {pair.reference_file} is "
                "scored. Give both the same ids or lines, or give --pair document."
            )
        return text or ""

    def record(self) -> dict[str, Any]:
        paired = self._outcome.record()["paired"]
        return self.side.record() | {"role": FURTHER, "paired": paired}

    def notes(self) -> Iterator[str]:
        yield from (*self.side.notes, *self._outcome.notes)
        lacking, extra = (self._outcome.missing[side] for side in ("hypotheses", "references"))
        if lacking:
            yield (
                f"{self.side.name}: it lacks {lacking:,} of the first reference's "
                f"{len(self._texts):,} texts. There, only the other references count."
            )
        if extra:
            yield f"{self.side.name}: left out {extra:,} texts that the first reference lacks."

    @cached_property
    def _texts(self) -> dict[tuple[object, ...], str]:
        pairs = (pair for pair in self._pairs(self._outcome) if pair.reference_segments)
        return {_place(pair): pair.hypothesis.replace("\n", " ") for pair in pairs}


def _place(pair: Pair) -> tuple[object, ...]:
    """Which piece of the first reference a pair has, however it was paired."""
    where = [(each.file, each.line, each.id) for each in pair.reference_segments[:1]]
    return (*where, pair.reference.rstrip())
