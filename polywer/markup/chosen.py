"""The parts of a text that are left once its alternations have been chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from polywer.markup.parser import Stretch
from polywer.normalize.trace import Traced


class Chosen(NamedTuple):
    """The stretches of a given text that were kept."""

    given: str
    kept: Sequence[Stretch]

    @staticmethod
    def whole(text: str) -> Chosen:
        return Chosen(text, [Stretch(0, len(text))])

    @property
    def text(self) -> str:
        return " ".join(self.given[start:end] for start, end in self.kept)

    def placed(self, traced: Traced) -> Traced:
        """A trace of `text`, with offsets into the given text."""
        # A stretch's last place is both its end and the start of the space that follows it.
        places = [at for start, end in self.kept for at in range(start, end + 1)] or [0]
        return Traced(
            traced.text,
            [places[at] for at in traced.starts],
            [places[at] for at in traced.ends],
            [each.moved(places[each.start], places[each.end]) for each in traced.changes],
        )
