"""Letter case, in the words that both sides spell alike."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from polywer.plugin import Metric, Observation, PairView
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.phrases import Found, compiled, tokens_of

_WORD = r"\p{Cased}[\p{Cased}\p{M}'’]*"


def _observe(view: PairView) -> Iterator[Observation]:
    reference, hypothesis = view.reference, view.hypothesis
    # Substitutions too, for profiles in which case makes two words differ.
    partners = {ones.start: others.start for _, ones, others in view.steps() if ones and others}
    words = (Found(*word.span(), []) for word in compiled(_WORD).finditer(reference.text))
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
