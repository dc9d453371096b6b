"""Letter case, in the words that both sides spell alike."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial

from polywer.plugin import Each, Metric, PairView, Side, align, compile_pattern
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.metrics.phrases import tokens_of

_WORD = r"\p{Cased}[\p{Cased}\p{M}'’]*"
_ONLY_WORDS = rf"{_WORD}+(?: {_WORD}+)*+"

# For the first token of each word that has case: its last token, and the word as written.
_Words = dict[int, tuple[int, str]]


def _words(reference: Side) -> _Words:
    tokens, text = reference.tokens, reference.text
    # In most texts each token is one word.
    if " ".join(tokens) == text and compile_pattern(_ONLY_WORDS).fullmatch(text):
        words = list(zip(range(len(tokens)), range(len(tokens)), strict=True))
    else:
        spans = (match.span() for match in compile_pattern(_WORD).finditer(text))
        words = [(each[0], each[-1]) for each in tokens_of(reference, spans)]
    found, previous = {}, None
    for first, last in words:
        start, end = source = reference.sources[first][0], reference.sources[last][1]
        # The words that were read from one written word count once.
        if source != previous:
            found[first] = last, reference.given[start:end]
        previous = source
    return found


def _observe(words_of: PerReference[_Words], view: PairView) -> Iterator[Each]:
    reference, hypothesis = view.reference, view.hypothesis
    words = words_of(reference)
    if not words:
        return
    # If the profile kept case, its path counts "Paris" against "paris" as a substitution, so the
    # words are aligned again without case.
    kept = reference.text != reference.text.lower() or hypothesis.text != hypothesis.text.lower()
    partners = view.partners(align(_plain(reference), _plain(hypothesis)) if kept else None)
    given, sources = hypothesis.given, hypothesis.sources
    right, wrong = [], []
    for first, (last, written) in words.items():
        if first in partners and last in partners:
            heard = given[sources[partners[first]][0] : sources[partners[last]][1]]
            same = _same_case(written, heard)
            if same:
                right.append(first)
            elif same is not None:
                wrong.append(first)

    def finding(first: int) -> tuple[range, range, str]:
        last = words[first][0]
        return range(first, last + 1), range(partners[first], partners[last] + 1), "wrong case"

    yield Each({"hits": 1}, view, right)
    yield Each({"substitutions": 1}, view, wrong, finding)


@lru_cache(maxsize=20_000)
def _same_case(one: str, other: str) -> bool | None:
    """None if they are not the same letters."""
    if one.isascii() and one.isalpha() and other.isascii() and other.isalpha():
        return one == other if one.lower() == other.lower() else None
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
    revision=2,
    unit="main",
    observe=lambda _: partial(_observe, PerReference(_words)),
    sums=counts.COUNTS,
    rate=counts.defined_error_rate,
    undefined="no matched word has letter case",
)
