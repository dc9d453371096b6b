"""What normalization did to the scores of whole systems."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from polywer.errors import RecipeError
from polywer.explanation.aligned import aligned_pairs
from polywer.explanation.contrast import Contrast, contrast
from polywer.explanation.forgiven import Span
from polywer.explanation.ladder import Rung, ladder
from polywer.explanation.ranking import Ranking, ranking
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.support.collector import collector_paused
from polywer.support.groups import grouped_by

MOST_FREQUENT = 5
_CONTEXT = 24


class Example(NamedTuple):
    """A place where a difference occurs: its pair's index and id, and the words around it."""

    position: int
    id: str | None
    reference: str
    hypothesis: str


class FrequentDifference(NamedTuple):
    reference: str
    hypothesis: str
    times: int
    example: Example


class ForgivenByStep(NamedTuple):
    """How many differences one step forgave, and the most frequent of them."""

    step: str
    total: int
    frequent: list[FrequentDifference]


@dataclass(frozen=True)
class SystemExplanation:
    """`contrast` is None unless the system was scored with a user's own normalizer."""

    system: str | None
    locale: str
    score: Score
    ladder: list[Rung]
    forgiven: list[ForgivenByStep]
    contrast: Contrast | None = None
    dataset: str | None = None


@dataclass(frozen=True)
class Explanation:
    """Each result in its main metric, and a ranking for each test set that has several systems."""

    systems: list[SystemExplanation]
    rankings: list[Ranking]
    notes: list[str]


def explain_results(results: Iterable[Result], top: int = MOST_FREQUENT) -> Explanation:
    """`top` is the number of differences to list for each step. With 0 none are looked for."""
    results = list(results)
    systems = [
        SystemExplanation(
            result.system,
            result.locale,
            result.primary,
            ladder(result),
            _most_forgiven(result, top) if top else [],
            contrast(result.scorer, result.pairs, top),
            result.dataset,
        )
        for result in results
    ]
    rankings, notes = [], []
    for test_set, rivals in grouped_by(results, lambda result: result.test_set).items():
        if len(rivals) > 1:
            try:
                rankings.append(ranking(rivals))
            except RecipeError as error:
                notes.append(f"no ranking in {test_set}: {error}")
    return Explanation(systems, rankings, notes)


@collector_paused()
def _most_forgiven(result: Result, top: int) -> list[ForgivenByStep]:
    """The steps that forgave something, those that forgave most first."""
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    firsts: dict[tuple[str, str, str], tuple[int, Span, Span]] = {}
    for aligned in aligned_pairs(result):
        for step, left, right in aligned.forgiven():
            counts[step][left.text, right.text] += 1
            firsts.setdefault((step, left.text, right.text), (aligned.position, left, right))
    pairs = result.pairs

    def frequent(step: str) -> Iterator[FrequentDifference]:
        for texts, times in counts[step].most_common(top):
            position, left, right = firsts[step, *texts]
            pair = pairs[position]
            around = _around(pair.reference, left), _around(pair.hypothesis, right)
            yield FrequentDifference(*texts, times, Example(position, pair.id, *around))

    found = [ForgivenByStep(step, own.total(), [*frequent(step)]) for step, own in counts.items()]
    return sorted(found, key=lambda each: -each.total)


def _around(text: str, span: Span) -> str:
    """The span with some text on each side, in whole words where there are spaces to cut at."""
    before = text[max(span.start - _CONTEXT, 0) : span.start]
    after = text[span.end : span.end + _CONTEXT]
    half = _CONTEXT // 2
    if span.start > _CONTEXT:
        before = before.partition(" ")[2] if " " in before[:half] else before[half:]
    if span.end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] if " " in after[half:] else after[:half]
    return " ".join(f"{before}{span.text}{after}".split())
