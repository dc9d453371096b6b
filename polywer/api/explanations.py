"""The public explanations, which print themselves and turn into JSON values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from polywer.api.publish import publish
from polywer.explanation import corpus, pair
from polywer.explanation.json_values import json_value
from polywer.output.explanation_text import corpus_lines, pair_lines, text_lines


class Printed(ABC):
    """An explanation that prints itself, and turns into JSON values."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """Yields the text for a terminal, in blocks of one line or more."""

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def to_dict(self) -> dict[str, Any]:
        """Returns what `polywer explain --json` prints."""
        content: dict[str, Any] = json_value(self)
        return content


class TextExplanation(Printed, pair.TextExplanation):
    """One text after each step, and the other ways in which its spans can be read.

    Attributes:
        text: as it was given.
        steps: the text as each step leaves it.
        readings: the spans that have other wordings.
        normalized: the text in its default reading.
        scored: the text as it was counted, after any readings were matched.
    """

    def lines(self) -> Iterator[str]:
        return text_lines(self)


class PairExplanation(Printed, pair.PairExplanation):
    """Both texts of a pair step by step, the differences that were forgiven, and the scores.

    Attributes:
        id: the pair's, if it has one.
        reference, hypothesis: a `TextExplanation` of each side.
        forgiven: the differences in writing that were not counted, each with its step.
        scores: each metric's `Score` for this pair.
        contrast: under your own normalizer, where it disagrees with the standard profile.
    """

    @classmethod
    def of(cls, explained: pair.PairExplanation) -> PairExplanation:
        """Returns the plain data `explained` as this class. For polywer's own use."""
        reference = publish(TextExplanation, explained.reference)
        hypothesis = publish(TextExplanation, explained.hypothesis)
        return publish(cls, explained, reference=reference, hypothesis=hypothesis)

    def lines(self) -> Iterator[str]:
        return pair_lines(self)


class Explanation(Printed, corpus.Explanation):
    """What normalization did to each system's score, and to the systems' ranking.

    Attributes:
        systems: for each result, its rate step by step and what each step forgave.
        rankings: for each test set with several systems, their order under each profile.
        notes: what a reader should know.
    """

    def lines(self) -> Iterator[str]:
        return corpus_lines(self)
