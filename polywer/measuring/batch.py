"""Pairs after normalization, in the unit in which a metric sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polywer.align import Split, align, count

if TYPE_CHECKING:
    from polywer.measuring.alignment import Aligned
    from polywer.measuring.texts import Texts
    from polywer.measuring.unit import Unit
    from polywer.values.sums import Columns

OPERATIONS = {"hits": "C", "substitutions": "S", "deletions": "D", "insertions": "I"}


class Batch:
    """Texts in one unit. Nothing is aligned or traced until a metric asks for it."""

    __slots__ = ("_counts", "texts", "unit")

    def __init__(self, texts: Texts, unit: Unit) -> None:
        self.texts = texts
        self.unit = unit
        self._counts: Columns | None = texts.counts.get(unit.name) if texts.counts else None

    def __len__(self) -> int:
        return len(self.texts.references)

    def counts(self) -> Columns:
        """Returns each pair's hits, substitutions, deletions and insertions."""
        if self._counts is None:
            unit, texts, costs = self.unit, self.texts, self.texts.costs
            if unit.split is None:
                sides = unit.tokenize(texts.references), unit.tokenize(texts.hypotheses)
                counts = count(*sides, None, costs)
            else:
                ignores_spaces = unit.split is Split.CHARACTERS_NO_SPACE
                hypotheses = texts.letters if ignores_spaces else texts.hypotheses
                counts = count(
                    unit.separated(texts.references), unit.separated(hypotheses), unit.split, costs
                )
            for index in texts.marked:
                if path := self._known_path(index):
                    for name, operation in OPERATIONS.items():
                        counts[name][index] = path.count(operation)
            self._counts = counts
        return self._counts

    def alignment(self, index: int) -> list[Aligned]:
        """Returns the path of pair `index`, with each token's source span, steps and segment."""
        from polywer.measuring.alignment import locate, pair_up

        pair = self.texts.pairs[index]
        left, right = self.texts.trace(index)
        reference, hypothesis = self.unit.tokenize([left.text, right.text])
        return pair_up(
            self.operations(index, reference, hypothesis),
            locate(self.unit, left, reference, pair.reference_segments),
            locate(self.unit, right, hypothesis, pair.hypothesis_segments),
        )

    def operations(self, index: int, reference: list[str], hypothesis: list[str]) -> str:
        """Returns the letters of pair `index`'s path, given tokens `reference` and `hypothesis`."""
        return self._known_path(index) or align(reference, hypothesis, None, self.texts.costs)

    def _known_path(self, index: int) -> str | None:
        resolved = self.texts.marked.get(index)
        return resolved.path if resolved and self.unit.split is Split.WORDS else None
