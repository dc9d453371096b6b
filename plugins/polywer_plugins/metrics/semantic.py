"""How far the meaning moved: embedding distance, spelling, and numbers and negations.

Costs are in words: a stretch that is lost whole costs about as much as it has words.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from math import hypot
from typing import Any, NamedTuple

from polywer.plugin import (
    GAP,
    Each,
    Figure,
    Metric,
    MetricUnavailable,
    Observation,
    Option,
    PairView,
    Settings,
    Split,
    Sums,
    align,
)
from polywer_plugins.metrics.counts import share
from polywer_plugins.metrics.embedding import Embedder, digest_of
from polywer_plugins.metrics.items import item_observer
from polywer_plugins.metrics.negations import negation_finder
from polywer_plugins.metrics.numbers import NumberFinder

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# The three fitted parameters. tests/benchmarks/semantic.py cross-validates them.
# The weight of the spelling distance, beside 1 for the embedding distance.
SPELLING_WEIGHT = 2
# The most that an ordinary wrong word costs, and the least that a number or a negation does.
CRITICAL_COST = 2
# Added to each pair's length, so that a slip in a short reply is not rated as the worst of errors.
LENGTH_OFFSET = 5

# A longer stretch of the path is cut in two, as one error would vanish in its embedding.
_LONGEST_PIECE = 64
# Pieces of one pair that are embedded together. Other pairs never share a batch, because padding
# changes the last digits of an embedding, and a pair's score must not depend on its neighbours.
_BATCH = 16
# Costs are whole multiples of this, so that their sum is exact in any order.
_STEP = 2**-16


class Piece(NamedTuple):
    """A stretch of a pair that has errors.

    words: the length of its longer side.
    reference, hypothesis: the tokens from its first error to its last.
    critical: how many numbers and negations in it were wrong, lost or invented.
    """

    texts: tuple[str, str]
    words: int
    reference: range
    hypothesis: range
    errors: int
    critical: int


def piece_cost(
    piece: Piece,
    distance: float,
    spelling_weight: float = SPELLING_WEIGHT,
    critical_cost: float = CRITICAL_COST,
) -> float:
    """What a piece costs, given the cosine distance between its two sides."""
    one, other = piece.texts
    shared = align(one, other, Split.CHARACTERS).count("C")
    spelling = (len(one) + len(other) - 2 * shared) / max(len(one), len(other), 1)
    moved = (min(max(distance, 0), 1) + spelling_weight * spelling) / (1 + spelling_weight)
    cost = hypot(
        min(piece.words * moved, critical_cost * piece.errors), critical_cost * piece.critical
    )
    return max(round(cost / _STEP), 1) * _STEP


class Cutter:
    """Cuts a pair at hits into pieces that fit the model, and keeps those that have errors."""

    def __init__(self, settings: Settings, fits: Callable[[str], bool]) -> None:
        self._fits = fits
        self._observers = [item_observer(NumberFinder(settings.used["numbers"]), exact_extent=True)]
        with suppress(MetricUnavailable):  # without a list, a negation counts as any other word
            self._observers.append(item_observer(negation_finder(settings.used["negations"])))

    def __call__(self, view: PairView) -> Iterator[Piece]:
        path = view.path
        if not view.has_errors:
            return
        left, right = view.path_index.left, view.path_index.right
        critical = self._critical_steps(view)
        pending = [(0, len(path))]
        while pending:
            start, stop = pending.pop()
            errors = stop - start - path.count("C", start, stop)
            if not errors:
                continue
            if stop - start <= _LONGEST_PIECE:
                ours, theirs = range(left[start], left[stop]), range(right[start], right[stop])
                texts = _plain(view.reference.scored(ours)), _plain(view.hypothesis.scored(theirs))
                if stop - start == 1 or all(map(self._fits, texts)):
                    first = stop - len(path[start:stop].lstrip("C"))
                    last = start + len(path[start:stop].rstrip("C"))
                    wrong = range(left[first], left[last]), range(right[first], right[last])
                    words = max(len(ours), len(theirs))
                    yield Piece(texts, words, *wrong, errors, sum(critical[start:stop]))
                    continue
            cut = _cut(path, start, stop)
            pending += (cut, stop), (start, cut)

    def _critical_steps(self, view: PairView) -> list[int]:
        """For each step, how many wrong numbers and negations have their first error there."""
        path, (_, _, ours, theirs) = view.path, view.path_index
        errors = [at for at, step in enumerate(path) if step != "C"]
        critical = [0] * len(path)
        for item in (item for observe in self._observers for item in observe(view)):
            if isinstance(item, Observation) and item.label:
                steps = [ours[at] for at in item.reference] + [theirs[at] for at in item.hypothesis]
                critical[errors[bisect_left(errors, min(steps), hi=len(errors) - 1)]] += 1
        return critical


def _plain(scored: str) -> str:
    return scored.replace(GAP, " ")


def _cut(path: str, start: int, stop: int) -> int:
    """The step nearest the middle that lies between two hits, or else beside one."""
    middle = (start + stop) // 2
    places = sorted(range(start + 1, stop), key=lambda at: abs(at - middle))
    # A cut far from the middle would leave a piece too short to have a meaning.
    central = places[: len(places) // 2 + 1]
    between = (at for at in central if path[at - 1] == path[at] == "C")
    beside = (at for at in places if "C" in path[at - 1 : at + 1])
    return next(between, None) or next(beside, middle)


class _Semantic:
    def __init__(self, settings: Settings) -> None:
        embedder = Embedder(settings["model"])
        # Listings and comparisons go over the pairs again, and systems often make the same errors.
        self._distances = lru_cache(maxsize=100_000)(embedder.distances)
        self._cutter = Cutter(settings, embedder.fits)

    def __call__(self, view: PairView) -> Iterator[Observation | Each]:
        yield Observation({"weight": LENGTH_OFFSET}, view, range(0), range(0))
        yield Each({"weight": 1}, view, range(len(view.reference.tokens)))
        for piece, distance in self.measured(view):
            cost = piece_cost(piece, distance)
            label = f"costs {cost:.2f}"
            if piece.critical:
                label += ", with a wrong number or negation"
            sums = {"cost": cost, "critical": piece.critical}
            yield Observation(sums, view, piece.reference, piece.hypothesis, label)

    def measured(self, view: PairView) -> Iterator[tuple[Piece, float]]:
        """Each piece that has errors, with the cosine distance between its sides."""
        pieces = list(self._cutter(view))
        for first in range(0, len(pieces), _BATCH):
            batch = pieces[first : first + _BATCH]
            embedded = tuple(piece.texts for piece in batch if all(piece.texts))
            found = self._distances(embedded) if embedded else []
            distances = dict(zip(embedded, found, strict=True))
            # Where one side is empty, nothing of the meaning is left.
            yield from ((piece, distances.get(piece.texts, 1.0)) for piece in batch)


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    yield Figure("cost", sums["cost"], "")
    yield Figure("wrong_numbers_and_negations", sums["critical"], "")


SEMANTIC = Metric(
    name="semantic",
    summary="how far the meaning moved, by a sentence embedding model; needs the semantic extra",
    options={
        "model": Option(
            DEFAULT_MODEL, "a name on Hugging Face, or a folder", file=True, digest=digest_of
        )
    },
    uses=("negations", "numbers"),
    unit="word",
    observe=_Semantic,
    slow=True,
    severity="cost",
    sums=("cost", "weight", "critical"),
    rate=lambda sums: share(sums["cost"], sums["weight"]),
    figures=_figures,
)
