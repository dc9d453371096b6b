"""A built tokenizer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from polywer.align import Split
from polywer.measuring.spans import token_places, token_spans

if TYPE_CHECKING:
    from polywer.normalize.trace import Traced


@dataclass(frozen=True)
class Unit:
    """What a metric counts, such as words or characters.

    record: the tokenizer's entry in a recipe.
    split: set where the aligner can cut the text itself.
    tokenize_all: gives the tokens of each of several texts.
    separators: the marks that this tokenizer sees as spaces.
    """

    record: Mapping[str, Any]
    split: Split | None
    tokenize_all: Callable[[list[str]], list[list[str]]]
    separators: str = ""

    @property
    def name(self) -> str:
        return str(self.record["name"])

    def separated(self, texts: list[str]) -> list[str]:
        """The texts with a space for each of `separators`."""
        for mark in self.separators:
            texts = [text.replace(mark, " ") for text in texts]
        return texts

    def tokenize(self, texts: list[str]) -> list[list[str]]:
        return self.tokenize_all(self.separated(texts))

    def tokens(self, text: str) -> list[str]:
        if self.split is Split.WORDS and not self.separators:
            return text.split()
        return self.tokenize([text])[0]

    def places(self, text: str, tokens: Sequence[str]) -> tuple[list[int], list[int]]:
        """The starts and the ends of a normalized text's tokens in that text."""
        return token_places(self.separated([text])[0], tokens)

    def sources(self, traced: Traced, tokens: Sequence[str]) -> tuple[list[int], list[int]]:
        """The starts and the ends of a traced text's tokens in the original text."""
        return token_spans(traced, *self.places(traced.text, tokens))
