"""What normalization did to the scores of whole systems."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from polywer.errors import RecipeError
from polywer.explanation.contrast import Contrast, contrast
from polywer.explanation.forgiven import Forgiven, Span
from polywer.explanation.ladder import Rung, ladder
from polywer.explanation.marked import forgiven_in
from polywer.explanation.ranking import Ranking, ranking
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.support.collector import collector_paused

MOST_FREQUENT = 5
_CONTEXT = 24


class Example(NamedTuple):
    """A place where a difference occurs: its pair's index and id, and the words around it."""

    position: int
    id: str | None
    reference: str
    hypothesis: str


class Frequent(NamedTuple):
    reference: str
    hypothesis: str
    times: int
    example: Example


class Forgave(NamedTuple):
    """How many differences one step forgave, and the most frequent of them."""

    step: str
    total: int
    frequent: list[Frequent]


@dataclass(frozen=True)
class SystemExplanation:
    """`contrast` is None unless the system was scored with a user's own normalizer."""

    system: str | None
    locale: str
    score: Score
    ladder: list[Rung]
    forgiven: list[Forgave]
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
    systems, rankings, notes = [], [], []
    by_test_set: dict[str, list[Result]] = {}
    for result in results:
        by_test_set.setdefault(result.test_set, []).append(result)
        forgiven = most_forgiven(result, top) if top else []
        pairs = (pair for batch in result.kept_batches for pair in batch.texts.pairs)
        contrasted = contrast(result.scorer, pairs, top)
        systems.append(
            SystemExplanation(
                result.system,
                result.locale,
                result.primary,
                ladder(result),
                forgiven,
                contrasted,
                result.dataset,
            )
        )
    for test_set, rivals in by_test_set.items():
        if len(rivals) > 1:
            try:
                rankings.append(ranking(rivals))
            except RecipeError as error:
                notes.append(f"no ranking in {test_set}: {error}")
    return Explanation(systems, rankings, notes)


@collector_paused()
def most_forgiven(result: Result, top: int = MOST_FREQUENT) -> list[Forgave]:
    """The steps that forgave something, those that forgave most first."""
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    firsts: dict[tuple[str, str, str], tuple[int, Forgiven]] = {}
    utterances = result.utterances
    for position, utterance in enumerate(utterances):
        for forgiven in forgiven_in(utterance):
            step, left, right = forgiven
            counts[step][left.text, right.text] += 1
            firsts.setdefault((step, left.text, right.text), (position, forgiven))

    def frequent(step: str) -> Iterator[Frequent]:
        for texts, times in counts[step].most_common(top):
            position, (_, left, right) = firsts[step, *texts]
            pair = utterances[position].pair
            around = _around(pair.reference, left), _around(pair.hypothesis, right)
            yield Frequent(*texts, times, Example(position, pair.id, *around))

    found = [Forgave(step, own.total(), list(frequent(step))) for step, own in counts.items()]
    return sorted(found, key=lambda forgave: -forgave.total)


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
