"""Letter case, in the words that both sides spell alike."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from polywer.plugin import Each, Metric, Observation, PairView, Side, align, compile_pattern
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.phrases import tokens_of

_WORD = r"\p{Cased}[\p{Cased}\p{M}'’]*"
_WRONG = {"substitutions": 1}


def _observe(view: PairView) -> Iterator[Observation | Each]:
    reference, hypothesis = view.reference, view.hypothesis
    words = tokens_of(
        reference, (m.span() for m in compile_pattern(_WORD).finditer(reference.text))
    )
    if not words:
        return
    # Where the profile kept case, its path takes two spellings of one word for an error.
    kept = any(side.text != side.text.lower() for side in (reference, hypothesis))
    partners = view.partners(align(_plain(reference), _plain(hypothesis)) if kept else None)
    ours, theirs = reference.sources, hypothesis.sources
    hits, previous = [], None
    for tokens in words:
        first, last = tokens[0], tokens[-1]
        if first not in partners or last not in partners:
            continue
        start, end = source = ours[first][0], ours[last][1]
        if source != previous:
            heard = hypothesis.given[theirs[partners[first]][0] : theirs[partners[last]][1]]
            same = _same_case(reference.given[start:end], heard)
            if same:
                hits.append(first)
            elif same is not None:
                others = range(partners[first], partners[last] + 1)
                yield Observation(_WRONG, view, tokens, others, "wrong case")
        previous = source
    yield Each({"hits": 1}, view, hits)


@lru_cache(maxsize=20_000)
def _same_case(one: str, other: str) -> bool | None:
    """None if they are not the same letters."""
    one, other = _letters(one), _letters(other)
    return one == other if one and _caseless(one) == _caseless(other) else None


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
    rate=counts.defined_error_rate,
    undefined="no matched word has letter case",
)
