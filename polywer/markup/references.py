"""Scores a pair that has several references. The further ones are readings of the first.

The aligner chooses the path through the references that suits the hypothesis best. Wherever that
path leaves the first reference, the hypothesis is rewritten in the first one's words, with its
errors kept. So N is the first reference's, and there are still two plain texts to count.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from polywer.align import align, choose_alternatives
from polywer.errors import InputError
from polywer.markup.alternations import resolve_alternations
from polywer.markup.chosen import Chosen, ChosenPair, Resolved
from polywer.markup.variants import Wording, slots_of
from polywer.normalize.chain import Chain
from polywer.normalize.normalization import Normalization
from polywer.normalize.trace import Change, Traced
from polywer.values.segments import Pair

# The name under which explanations list what a further reference forgave.
REFERENCES = "references"
# The search takes time in proportion to the product of the lengths.
MOST_TOKENS = 50_000

_WORDS, _CHARACTERS = re.compile(r"(\s*)(\S+)"), re.compile(r"(\s*)(\S)")


class _Token(NamedTuple):
    """`gap` is the white space before it, and `start` its own offset."""

    gap: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class _Piece(NamedTuple):
    """Tokens of the hypothesis as it is scored.

    replaces: the span that they were written in place of. None if they are the hypothesis's own.
    """

    tokens: Sequence[_Token]
    replaces: tuple[int, int] | None = None


def resolve_references(normalization: Normalization, pair: Pair) -> Resolved:
    """Resolves a pair that has `other_references`. Raises `InputError` if it is too long."""
    chain, hypothesis = normalization.chain, Chosen.whole(pair.hypothesis)
    pairs = []
    for text in dict.fromkeys([pair.reference, *pair.other_references]):
        marked = normalization.has_steps and resolve_alternations(
            normalization, replace(pair, reference=text)
        )
        pairs.append(marked or ChosenPair(chain, Chosen.whole(text), hypothesis))
        if len(pairs) == 1 and pairs[0].scored[0] == pairs[0].scored[1]:
            break
    return _rewrite(chain, pairs) if len(pairs) > 1 else pairs[0]


def _rewrite(chain: Chain, pairs: Sequence[Resolved]) -> Resolved:
    """`pairs` has the hypothesis paired with each reference, the first one first."""
    pattern = _WORDS if chain.spaced else _CHARACTERS
    first = _tokens(pattern, pairs[0].scored[0])
    others = dict.fromkeys(_texts(_tokens(pattern, pair.scored[0])) for pair in pairs[1:])
    longest = max(len(first), *map(len, others))
    if longest > MOST_TOKENS:
        raise InputError(
            f"one of several references has {longest:,} {'words' if chain.spaced else 'characters'}"
            f", and the limit is {MOST_TOKENS:,}. Score the text in segments."
        )
    slots = slots_of(_texts(first), list(others))
    trials = []
    # Readings rewrite the hypothesis a little differently for each reference.
    for text, pair in {pair.scored[1]: pair for pair in reversed(pairs)}.items():
        heard = _tokens(pattern, text)
        choices = choose_alternatives(slots, _texts(heard))
        wordings = (slot[choice] for slot, choice in zip(slots, choices, strict=True))
        path = align([token for wording in wordings for token in wording], _texts(heard))
        pieces = list(_pieces(first, slots, choices, heard, path))
        trials.append((_errors(path), pairs.index(pair), pieces))
    _, number, pieces = min(trials)
    if not number and not any(piece.replaces for piece in pieces):
        return pairs[0]
    return _Rewritten(pairs[0], pairs[number], pieces, " " if chain.spaced else "")


def _tokens(pattern: re.Pattern[str], text: str) -> list[_Token]:
    return [_Token(each[1], each[2], each.start(2)) for each in pattern.finditer(text.rstrip())]


def _texts(tokens: Sequence[_Token]) -> Wording:
    return tuple(token.text for token in tokens)


def _pieces(
    first: Sequence[_Token],
    slots: Sequence[Sequence[Wording]],
    choices: Sequence[int],
    heard: Sequence[_Token],
    path: str,
) -> Iterator[_Piece]:
    step = left = right = done = 0
    for slot, choice in zip(slots, choices, strict=True):
        # Insertions between slots stay as they are.
        while slot[choice] and path[step] == "I":
            step, right = step + 1, right + 1
        start = step
        for _ in slot[choice]:
            while path[step] == "I":
                step += 1
            step += 1
        steps = path[start:step]
        ours = first[left : left + len(slot[0])]
        theirs = heard[right : right + len(steps) - steps.count("D")]
        if choice and _errors(steps) < _errors(align(slot[0], _texts(theirs))):
            yield _Piece(heard[done:right])
            done = right + len(theirs)
            end = heard[done - 1].end if done else 0
            begin = theirs[0].start if theirs else end
            yield _Piece(_in_first_words(steps, ours, theirs), (begin, end))
        left, right = left + len(ours), right + len(theirs)
    yield _Piece(heard[done:])


def _errors(path: str) -> int:
    return len(path) - path.count("C")


def _in_first_words(steps: str, ours: Sequence[_Token], theirs: Sequence[_Token]) -> list[_Token]:
    """Tokens that have as many errors against `ours` as `steps` has against another wording.

    The wrong tokens of `theirs` stay, and `ours` fills in for those that were right.
    """
    said = list(zip(steps.replace("D", ""), theirs, strict=True))
    # Each deletion leaves out one of `ours`. If those run out, hits become insertions instead.
    missing = min(steps.count("D"), len(ours))
    extra = steps.count("D") - missing
    room = len(ours) - missing
    filling = iter(ours[:room])
    written = []
    hits = max(room - steps.count("S"), 0)
    for step, token in said:
        if step == "C" and hits:
            written.append(next(filling))
            hits -= 1
        elif step != "C":
            written.append(token)
            if step == "S":
                next(filling, None)
        elif extra:
            written.append(token)
            extra -= 1
    return [*written, *filling]


class _Rewritten(Resolved):
    """The reference of `first`, and the hypothesis of `heard`, rewritten as `pieces`."""

    def __init__(
        self, first: Resolved, heard: Resolved, pieces: Sequence[_Piece], gap: str
    ) -> None:
        self._first, self._heard = first, heard
        self.chosen = first.chosen
        # Each token's gap and text, and the span that it stands for. Only a trace reads them.
        self._spans: list[tuple[str, str, int, int, bool]] = []
        self._replaced = [(piece.replaces, piece.tokens) for piece in pieces if piece.replaces]
        for tokens, replaces in pieces:
            for token in tokens:
                before = (token.gap or gap) if self._spans else ""
                span = replaces or (token.start, token.end)
                self._spans.append((before, token.text, *span, replaces is None))
        self.scored = [first.scored[0], "".join(span[0] + span[1] for span in self._spans)]

    def trace(self, chain: Chain) -> tuple[Traced, Traced]:
        reference, heard = self._first.trace(chain)[0], self._heard.trace(chain)[1]
        starts: list[int] = []
        ends: list[int] = []
        for gap, text, start, end, is_own in self._spans:
            first, last = heard.source(start, end)
            starts += [first] * len(gap)
            ends += [first] * len(gap)
            starts += heard.starts[start:end] if is_own else [first] * len(text)
            ends += heard.ends[start:end] if is_own else [last] * len(text)
        own = []
        for (start, end), tokens in self._replaced:
            after = "".join(token.gap + token.text for token in tokens).strip()
            before = heard.text[start:end]
            own.append(Change(REFERENCES, *heard.source(start, end), before, after, matched=True))
        # Drop the matches that lie within these changes, so that none is reported twice.
        places = {place for change in own for place in range(change.start, change.end)}
        changes = [each for each in heard.changes if not (each.matched and each.start in places)]
        return reference, Traced(self.scored[1], starts, ends, changes + own)
