"""Signs that a score, though rightly computed, does not mean what it seems to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from polywer.inputs.language_checks import LanguageChecks, place_of
from polywer.support.messages import counted
from polywer.values.segments import Pair

# Pairs looked at in each batch: many at first, and fewer as a long run goes on.
_FIRST_SAMPLE = 200
_BRIEF_SAMPLE = 50
_LATER_SAMPLE = 4
_TOO_MANY_FOR_CHANCE = 50
_GOLDEN_RATIO = 0.618034
_BRACKETED = re.compile(r"\[([^\W\d_][\w ]{1,60})\]")


class Checks:
    """Watches one system's pairs in one locale.

    brief: the run has many test sets, so fewer pairs of each are looked at.
    """

    def __init__(self, system: str, languages: LanguageChecks, *, brief: bool) -> None:
        self._system, self._languages = system, languages
        self._first_sample = _BRIEF_SAMPLE if brief else _FIRST_SAMPLE
        self._sampled = self._emptied = 0
        self._all_copied = True
        self._all_empty = {"reference": True, "hypothesis": True}
        self._first_emptied = self._bracketed = ""

    def look_at(self, pairs: Sequence[Pair]) -> None:
        self._all_copied &= all(pair.reference == pair.hypothesis for pair in pairs)
        for side in self._all_empty:
            self._all_empty[side] &= not any(getattr(pair, side).strip() for pair in pairs)
        size = self._first_sample if self._sampled < self._first_sample else _LATER_SAMPLE
        for pair in _spread(pairs, size):
            self._sampled += 1
            self._languages.look_at(pair)

    def look_at_scored(self, pairs: Sequence[Pair], references: Sequence[str]) -> None:
        """`references` are the pairs' own, normalized."""
        if "" in references:
            for pair, reference in zip(pairs, references, strict=True):
                if not reference and pair.reference.strip():
                    self._emptied += 1
                    example = f"{pair.reference.strip()[:40]!r} ({place_of(pair)})"
                    self._first_emptied = self._first_emptied or example

    def look_at_brackets(
        self, pairs: Sequence[Pair], references: Sequence[str], hypotheses: Sequence[str]
    ) -> None:
        """Looks for words in square brackets that were scored, and that the other side lacks."""
        if self._bracketed or self._sampled > _FIRST_SAMPLE:
            return
        for pair, reference, hypothesis in zip(pairs, references, hypotheses, strict=True):
            bracketed = _BRACKETED.finditer(f"{pair.reference}\n{pair.hypothesis}")
            for found in islice(bracketed, _FIRST_SAMPLE):
                if (found[1].lower() in reference) != (found[1].lower() in hypothesis):
                    self._bracketed = f"{found[0]!r} ({place_of(pair)})"
                    return

    def notes(self) -> Iterator[str]:
        yield from self._languages.notes()
        for side, all_empty in self._all_empty.items():
            if all_empty:
                yield f"{self._system}: every {side} is empty."
        if self._all_copied and self._sampled >= _TOO_MANY_FOR_CHANCE:
            yield (
                f"{self._system}: every hypothesis is an exact copy of its reference. Check that "
                "the right file and column were read."
            )
        if self._emptied:
            count = counted(self._emptied, "reference")
            yield (
                f"normalization left nothing of {count}, such as {self._first_emptied}. Any "
                "words recognized there count as insertions."
            )
        if self._bracketed:
            yield (
                f"words in square brackets, such as {self._bracketed}, were counted. If they were "
                "not spoken, remove them, or for a reference give --set brackets.mode=optional."
            )


def _spread(pairs: Sequence[Pair], size: int) -> Sequence[Pair]:
    """A sample of the pairs. Its stride is uneven, so alternating languages all appear in it."""
    if len(pairs) <= size:
        return pairs
    places = {int(step * _GOLDEN_RATIO % 1 * len(pairs)) for step in range(size)}
    return [pairs[at] for at in sorted(places)]
