"""Settles the alternations in a pair, which leaves two plain texts and may change N."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple, Protocol

from polywer import align
from polywer.errors import InputError
from polywer.markup.parser import NO_WORD, Items, Stretch, parse, stretches
from polywer.normalize.chain import Chain
from polywer.normalize.trace import Traced, trace_pair
from polywer.segments import Pair

if TYPE_CHECKING:
    from polywer.pipeline import Pipeline

ALTERNATIONS = "alternations"
MOST_ALTERNATIVES = 1000
# Up to this many tokens, each choice is checked again with its context and its readings.
_LONGEST_RECHECKED = 200
_MOST_RECHECKS = 200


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


class Settled(Protocol):
    """A pair that had markup. `path` is its alignment by words, where that is already known."""

    scored: list[str]

    @property
    def path(self) -> str | None: ...
    @property
    def chosen(self) -> list[Chosen]: ...
    def trace(self, chain: Chain) -> tuple[Traced, Traced]: ...


class _ChosenPair:
    path = None

    def __init__(self, chain: Chain, reference: Chosen, hypothesis: Chosen) -> None:
        self.chosen = [reference, hypothesis]
        self.scored = [texts[0] for texts in chain.settle([reference.text], [hypothesis.text])]

    def trace(self, chain: Chain) -> tuple[Traced, Traced]:
        reference, hypothesis = self.chosen
        left, right = trace_pair(chain, reference.text, hypothesis.text)
        return reference.placed(left), hypothesis.placed(right)


def settle(pipeline: Pipeline, pair: Pair) -> Settled | None:
    """None if the pair has no markup."""
    texts = pair.reference, pair.hypothesis
    marked = [
        pair.alternations and _has_brace(pair.reference),
        _has_brace(pair.hypothesis) and any(each.alternations for each in pair.hypothesis_segments),
    ]
    networks = pipeline.networks
    signs = networks[1].signs if networks else ""
    if not any(marked) and not any(sign in text for sign in signs for text in texts):
        return None
    try:
        left, right = (
            parse(text) if has_markup else stretches(text, 0, len(text))
            for text, has_markup in zip(texts, marked, strict=True)
        )
        if networks:
            from polywer.markup.networks import NetworkPair

            return NetworkPair(texts, (left, right), pipeline.chain, *networks)
        # A system gets no credit for its second guesses.
        hypothesis = first_alternatives(pair.hypothesis, right)
        return _best(pipeline, pair.reference, _slots(pair.reference, left), hypothesis)
    except InputError as error:
        place = ", ".join(filter(None, [pair.reference_file, pair.id]))
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def first_alternatives(text: str, items: Items) -> Chosen:
    return Chosen(text, [stretch for slot in _slots(text, items) for stretch in slot[0]])


def _has_brace(text: str) -> bool:
    return "{" in text or "}" in text


def _slots(text: str, items: Items) -> list[list[list[Stretch]]]:
    """For each item, the plain sequences that it stands for."""

    def sequences(item: Stretch | list[Items]) -> Iterator[list[Stretch]]:
        if isinstance(item, Stretch):
            yield [item]
            return
        for alternative in item:
            worded = (
                each
                for each in alternative
                if not isinstance(each, Stretch) or text[each.start : each.end] != NO_WORD
            )
            for parts in product(*map(listed, worded)):
                yield [stretch for part in parts for stretch in part]

    def listed(item: Stretch | list[Items]) -> list[list[Stretch]]:
        found = list(islice(sequences(item), MOST_ALTERNATIVES + 1))
        if len(found) > MOST_ALTERNATIVES:
            raise InputError(
                f"an alternation has over {MOST_ALTERNATIVES:,} ways through. Split it."
            )
        return found

    return list(map(listed, items))


def _best(
    pipeline: Pipeline, text: str, slots: list[list[list[Stretch]]], hypothesis: Chosen
) -> _ChosenPair:
    chain = pipeline.chain
    split = align.Split.WORDS if chain.spaced else align.Split.CHARACTERS_NO_SPACE

    def tokens(chosen: Chosen) -> list[str]:
        words = chain.normalize(chosen.text).split()
        return words if chain.spaced else list("".join(words))

    def settled(choices: Sequence[int]) -> _ChosenPair:
        kept = [each for slot, choice in zip(slots, choices, strict=True) for each in slot[choice]]
        return _ChosenPair(chain, Chosen(text, kept), hypothesis)

    def badness(choices: Sequence[int]) -> tuple[int, int]:
        reference, heard = settled(choices).scored
        path = align.align(reference, heard, split, pipeline.costs)
        return len(path) - path.count("C"), -path.count("C")

    offered = [[tokens(Chosen(text, each)) for each in slot] for slot in slots]
    heard = tokens(hypothesis)
    choices = align.choose_alternatives(offered, heard)
    if max(len(heard), sum(len(slot[0]) for slot in offered)) <= _LONGEST_RECHECKED:
        choices = _improved(choices, list(map(len, slots)), badness)
    return settled(choices)


def _improved(
    choices: list[int], sizes: list[int], badness: Callable[[Sequence[int]], tuple[int, int]]
) -> list[int]:
    """Tries the others in turn: "he's" suits `{ he was / he has }` only by a reading."""
    least = badness(choices)
    trials = (
        (slot, choice) for slot, size in enumerate(sizes) if size > 1 for choice in range(size)
    )
    for slot, choice in islice(trials, _MOST_RECHECKS):
        if least[0] and choice != choices[slot]:
            trial = [*choices[:slot], choice, *choices[slot + 1 :]]
            if (found := badness(trial)) < least:
                choices, least = trial, found
    return choices
