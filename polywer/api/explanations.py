"""The public explanations, which print themselves and turn into JSON values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from polywer.api.publish import publish
from polywer.explanation import corpus, pair
from polywer.explanation.json_values import plain
from polywer.output.explanation_text import corpus_lines, pair_lines, text_lines


class Printed(ABC):
    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The text for a terminal, in blocks of one line or more."""

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def to_dict(self) -> dict[str, Any]:
        """What `polywer explain --json` prints."""
        content: dict[str, Any] = plain(self)
        return content


class TextExplanation(Printed, pair.TextExplanation):
    """One text after each step, and the other ways in which its spans can be read."""

    def lines(self) -> Iterator[str]:
        return text_lines(self)


class PairExplanation(Printed, pair.PairExplanation):
    """Both texts of a pair step by step, the differences that were forgiven, and the scores."""

    @classmethod
    def of(cls, explained: pair.PairExplanation) -> PairExplanation:
        reference = publish(TextExplanation, explained.reference)
        hypothesis = publish(TextExplanation, explained.hypothesis)
        return publish(cls, explained, reference=reference, hypothesis=hypothesis)

    def lines(self) -> Iterator[str]:
        return pair_lines(self)


class Explanation(Printed, corpus.Explanation):
    """What normalization did to each system's score, and to the systems' ranking."""

    def lines(self) -> Iterator[str]:
        return corpus_lines(self)
