"""Scores a pair as sclite does where it holds alternations, optional words or fragments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.align.networks import MOST_CELLS, align_networks
from polywer.errors import InputError
from polywer.markup.chosen import Chosen, Resolved
from polywer.markup.parser import NO_WORD, Items, Stretch
from polywer.normalize.chain import Chain
from polywer.normalize.rules import WordNetworks
from polywer.normalize.trace import Change, Traced

# sclite's costs for leaving out a word, an optional word, and no word.
_GAP, _OPTIONAL_GAP, _EMPTY_GAP = 3, 2, 0.001
_WORDS = re.compile(r"\S+")


class _Word(NamedTuple):
    text: str
    source: Stretch
    optional: bool = False
    fragment: bool = False


_NOTHING = _Word("", Stretch(0, 0))


class _Network:
    def __init__(self, text: str, items: Items, chain: Chain, rule: WordNetworks) -> None:
        self.text, self._chain, self._rule = text, chain, rule
        self.words = [_NOTHING]
        self.arcs: list[tuple[str, float, Sequence[int]]] = [("", 0, ())]
        self._add(_NOTHING, self._follow(items, [0]))

    def _follow(self, items: Items, before: list[int]) -> list[int]:
        """Adds arcs for the items, and gives those that end them."""
        for item in items:
            if isinstance(item, Stretch):
                for word in self._words(item):
                    before = self._add(word, before)
            else:
                before = [
                    end
                    for each in item
                    for end in (self._follow(each, before) if each else self._add(_NOTHING, before))
                ]
        return before

    def _add(self, word: _Word, before: list[int]) -> list[int]:
        gap = _EMPTY_GAP if not word.text else _OPTIONAL_GAP if word.optional else _GAP
        self.words.append(word)
        self.arcs.append((word.text, gap, before))
        return [len(self.arcs) - 1]

    def _words(self, stretch: Stretch) -> Iterator[_Word]:
        for found in _WORDS.finditer(self.text, *stretch):
            for text in self._chain.normalize(found[0]).split():
                optional = self._rule.optional and text[0] + text[-1] == "()"
                bare = (text[1:-1] or text) if optional else text
                # sclite does not see the hyphen in "(-ing)".
                fragment = self._rule.fragments and "-" in (text[0], bare[-1])
                word = _Word(bare, Stretch(*found.span()), optional, fragment)
                yield _NOTHING if text == NO_WORD else word


def _same(one: _Word, other: _Word) -> bool:
    """Whether two words match. If both are fragments, the second is compared as a whole word."""
    if one.fragment or other.fragment:
        for part, whole in (one.text, other.text), (other.text, one.text):
            if len(part) > 1 and part.startswith("-"):
                return whole.endswith(part[1:])
            if len(part) > 1 and part.endswith("-"):
                return whole.startswith(part[:-1])
    return one.text == other.text


def _chosen(text: str, words: Sequence[_Word]) -> Chosen:
    sources = dict.fromkeys(word.source for word in words)
    return Chosen(text, [source for source in sources if source.start < source.end])


class NetworkPair(Resolved):
    """The best path through both texts. Each hit is given one text on both sides."""

    def __init__(
        self,
        texts: Sequence[str],
        items: Sequence[Items],
        chain: Chain,
        step: str,
        rule: WordNetworks,
    ) -> None:
        left, right = (_Network(*side, chain, rule) for side in zip(texts, items, strict=True))
        if len(left.arcs) * len(right.arcs) > MOST_CELLS:
            raise InputError(
                f"{len(left.arcs) - 2:,} words against {len(right.arcs) - 2:,} are too many to "
                "align with sclite's markup. Score the text in segments."
            )

        def same(row: int, column: int) -> bool:
            return _same(left.words[row], right.words[column])

        self._texts, self._step = texts, step
        self._words: tuple[list[_Word], list[_Word]] = [], []
        operations = []
        for operation, row, column in align_networks(
            left.arcs, right.arcs, same if rule.fragments else None
        ):
            one, other = left.words[row], right.words[column]
            if operation in "DI" and (one.optional or other.optional):
                operation = "C"
            operations.append(operation)
            for words, word, absent in zip(self._words, (one, other), "ID", strict=True):
                if operation != absent:
                    at = words[-1].source.end if words else 0
                    text = (one.text or other.text) if operation == "C" else word.text
                    words.append(_Word(text, word.source if word.text else Stretch(at, at)))
        self.path = "".join(operations)
        self.scored = [" ".join(word.text for word in words) for words in self._words]
        self.chosen = list(map(_chosen, texts, self._words))

    def trace(self, chain: Chain) -> tuple[Traced, Traced]:
        return self._traced(0), self._traced(1)

    def _traced(self, side: int) -> Traced:
        starts: list[int] = []
        ends: list[int] = []
        changes = []
        for text, (start, end), _, _ in self._words[side]:
            if starts:
                starts.append(ends[-1])
                ends.append(max(start, ends[-1]))
            before = self._texts[side][start:end]
            if len(before) == len(text):
                starts += range(start, end)
                ends += range(start + 1, end + 1)
            else:
                starts += [start] * len(text)
                ends += [end] * len(text)
            if before != text:
                changes.append(Change(self._step, start, end, before, text))
        return Traced(self.scored[side], starts, ends, changes)
