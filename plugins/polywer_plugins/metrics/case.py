"""Letter case, in the words that both sides spell alike."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from polywer.plugin import Metric, Observation, PairView, Side, align, compile_pattern
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.phrases import Found, tokens_of

_WORD = r"\p{Cased}[\p{Cased}\p{M}'’]*"


def _observe(view: PairView) -> Iterator[Observation]:
    reference, hypothesis = view.reference, view.hypothesis
    path = view.path
    if any(side.text != side.text.lower() for side in (reference, hypothesis)):
        # The profile kept case, so its path takes two spellings of one word for an error.
        path = align(_plain(reference), _plain(hypothesis))
    steps = view.steps(path)
    partners = {ones.start: others.start for step, ones, others in steps if step in "CS"}
    words = (Found(*word.span(), []) for word in compile_pattern(_WORD).finditer(reference.text))
    previous = None
    for tokens in tokens_of(reference, words):
        if tokens[0] in partners and tokens[-1] in partners:
            heard = range(partners[tokens[0]], partners[tokens[-1]] + 1)
            one, other = _letters(reference.written(tokens)), _letters(hypothesis.written(heard))
            source = reference.source(tokens)
            if one and source != previous and _caseless(one) == _caseless(other):
                name, label = ("hits", "") if one == other else ("substitutions", "wrong case")
                yield Observation({name: 1}, view, tokens, heard, label)
            previous = source


def _plain(side: Side) -> list[str]:
    return [_caseless(_letters(token)) or token for token in side.tokens]


def _letters(text: str) -> str:
    """Without marks, so that Turkish İ is a capital i."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text)))


def _caseless(letters: str) -> str:
    return letters.upper().casefold()


CASE = Metric(
    name="case",
    summary="case error rate: the share of matched words whose capitals differ",
    unit="main",
    observe=lambda _: _observe,
    sums=counts.COUNTS,
    rate=lambda sums: counts.share(counts.errors(sums), counts.length(sums)),
    undefined="no matched word has letter case",
)
