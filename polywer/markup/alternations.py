"""Resolves the alternations in a pair, which leaves two plain texts and may change N."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from polywer.align import Split, align, choose_alternatives
from polywer.errors import InputError
from polywer.markup.chosen import Chosen, ChosenPair, Resolved
from polywer.markup.parser import NO_WORD, Items, Stretch, parse, stretches
from polywer.normalize.normalization import Normalization
from polywer.normalize.rules import WordNetworks
from polywer.values.segments import Pair

ALTERNATIONS = "alternations"
MOST_ALTERNATIVES = 1000
# Up to this many tokens, each choice is checked again with its context and its readings.
_LONGEST_RECHECKED = 200
_MOST_RECHECKS = 200


def resolve_alternations(normalization: Normalization, pair: Pair) -> Resolved | None:
    """Chooses among the alternations in a pair. None if the pair has no markup."""
    texts = pair.reference, pair.hypothesis
    marked = [
        pair.alternations and _has_brace(pair.reference),
        _has_brace(pair.hypothesis) and any(each.alternations for each in pair.hypothesis_segments),
    ]
    networks = normalization.networks
    signs = _markup_signs(networks[1]) if networks else ""
    if not any(marked) and not any(sign in text for sign in signs for text in texts):
        return None
    try:
        left, right = (
            parse(text) if has_markup else stretches(text, 0, len(text))
            for text, has_markup in zip(texts, marked, strict=True)
        )
        if networks:
            from polywer.markup.networks import NetworkPair

            return NetworkPair(texts, (left, right), normalization.chain, *networks)
        # A system gets no credit for its second guesses.
        hypothesis = first_alternatives(pair.hypothesis, right)
        return _choose(normalization, pair.reference, _slots(pair.reference, left), hypothesis)
    except InputError as error:
        place = ", ".join(filter(None, [pair.reference_file, pair.id]))
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def first_alternatives(text: str, items: Items) -> Chosen:
    return Chosen(text, [stretch for slot in _slots(text, items) for stretch in slot[0]])


def _markup_signs(networks: WordNetworks) -> str:
    """Besides braces, the characters that may be markup."""
    return NO_WORD + ("(" if networks.optional else "") + ("-" if networks.fragments else "")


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


def _choose(
    normalization: Normalization, text: str, slots: list[list[list[Stretch]]], hypothesis: Chosen
) -> ChosenPair:
    chain = normalization.chain
    split = Split.WORDS if chain.spaced else Split.CHARACTERS_NO_SPACE

    def tokens(chosen: Chosen) -> list[str]:
        words = chain.normalize(chosen.text).split()
        return words if chain.spaced else list("".join(words))

    def resolved(choices: Sequence[int]) -> ChosenPair:
        kept = [each for slot, choice in zip(slots, choices, strict=True) for each in slot[choice]]
        return ChosenPair(chain, Chosen(text, kept), hypothesis)

    def cost_of(choices: Sequence[int]) -> tuple[int, int]:
        reference, heard = resolved(choices).scored
        path = align(reference, heard, split, normalization.costs)
        return len(path) - path.count("C"), -path.count("C")

    offered = [[tokens(Chosen(text, each)) for each in slot] for slot in slots]
    heard = tokens(hypothesis)
    choices = choose_alternatives(offered, heard)
    if max(len(heard), sum(len(slot[0]) for slot in offered)) <= _LONGEST_RECHECKED:
        choices = _improved(choices, list(map(len, slots)), cost_of)
    return resolved(choices)


def _improved(
    choices: list[int], sizes: list[int], cost_of: Callable[[Sequence[int]], tuple[int, int]]
) -> list[int]:
    """Changes one choice at a time, and keeps each change that lowers the cost.

    `choose_alternatives` ignores readings, such as the "he has" by which "he's" fits
    `{ he was / he has }`.
    """
    least = cost_of(choices)
    trials = (
        (slot, choice) for slot, size in enumerate(sizes) if size > 1 for choice in range(size)
    )
    for slot, choice in islice(trials, _MOST_RECHECKS):
        if least[0] and choice != choices[slot]:
            trial = [*choices[:slot], choice, *choices[slot + 1 :]]
            if (found := cost_of(trial)) < least:
                choices, least = trial, found
    return choices
