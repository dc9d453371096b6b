"""The results and reports that hold scores, and their ranking."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf, isfinite
from typing import TYPE_CHECKING, Any, Self, TypeVar

from polywer.errors import PolywerError, RecipeError, SettingsError, unknown
from polywer.scoring.scored import Scored
from polywer.scoring.scores import Score, require_same_basis
from polywer.scoring.utterances import Utterance, Utterances
from polywer.values.datasets import label_of
from polywer.values.frozen import FrozenDict

if TYPE_CHECKING:
    from polywer.recipes.recipe import Recipe
    from polywer.scoring.scorer import Scorer
    from polywer.values.segments import Pair

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Result:
    """One system in one locale: `result["wer"]` is a `Score`.

    main: the name of the locale's main metric if it was asked for, else of the first.
    batches: the pairs behind the scores, or None if they were not kept.
    dataset: the data set's name, where the input has data sets.
    """

    scores: Mapping[str, Score]
    main: str
    locale: str
    system: str | None = None
    batches: tuple[Scored, ...] | None = field(default=None, compare=False)
    dataset: str | None = None

    @property
    def test_set(self) -> str:
        """The data set and the locale, as in "fleurs/ca", or the locale alone."""
        return label_of(self.dataset, self.locale)

    def __getitem__(self, metric: str) -> Score:
        if metric not in self.scores:
            remedy = "Ask for it with -m, or in Python with metrics=."
            raise SettingsError(f"{unknown('metric', metric, self.scores)} {remedy}")
        return self.scores[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    @property
    def primary(self) -> Score:
        """The `Score` of the main metric."""
        return self.scores[self.main]

    @property
    def references(self) -> str | None:
        """A digest of the references and of how they were cut into pairs, in any order."""
        references = self.primary.references
        return references.digest if references else None

    @property
    def methods(self) -> str:
        """A sentence for the methods section of a paper."""
        from polywer.recipes.methods import methods_sentence

        return methods_sentence([score.recipe for score in self.scores.values()])

    @property
    def notes(self) -> list[str]:
        """Why any of the rates is undefined."""
        return [
            f"{self.test_set}: {name} is undefined, because {score.undefined.rstrip('.')}."
            for name, score in self.scores.items()
            if score.undefined
        ]

    @property
    def kept_batches(self) -> tuple[Scored, ...]:
        """The pairs behind the scores. Raises `PolywerError` if only the totals were kept."""
        if self.batches is None:
            raise PolywerError("this result kept only its totals. Score with utterances=True.")
        return self.batches

    @property
    def scorer(self) -> Scorer:
        """The `Scorer` that made it. Raises `PolywerError` if only the totals were kept."""
        return self.kept_batches[0].scorer

    @property
    def pairs(self) -> list[Pair]:
        """Each utterance's `Pair`. Raises `PolywerError` if only the totals were kept."""
        return [pair for batch in self.kept_batches for pair in batch.texts.pairs]

    @property
    def utterances(self) -> Utterances[Utterance]:
        return Utterances(self.kept_batches, Utterance)

    def __add__(self, other: Result) -> Self:
        if not isinstance(other, Result):
            return NotImplemented
        if self.scores.keys() != other.scores.keys():
            raise RecipeError(
                "results with different metrics cannot be added: "
                f"{', '.join(self.scores)} against {', '.join(other.scores)}"
            )
        scores = {name: score + other.scores[name] for name, score in self.scores.items()}
        system = self.system if self.system == other.system else None
        both_kept = self.batches is not None and other.batches is not None
        batches = self.kept_batches + other.kept_batches if both_kept else None
        dataset = self.dataset if self.dataset == other.dataset else None
        return replace(
            self, scores=FrozenDict(scores), system=system, batches=batches, dataset=dataset
        )

    def __radd__(self, zero: int) -> Self:
        return self if zero == 0 else NotImplemented

    def as_report(self) -> Report:
        """Returns a report that holds only this result."""
        return Report([self], notes=self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Returns what `--json` would print for this result alone."""
        return self.as_report().to_dict()


def require_comparable(results: Iterable[Result], metric: str | None = None) -> None:
    """Raises `RecipeError` unless the results share a recipe and their references.

    metric: the one to be ranked by. The default is the first result's main one.
    """
    results = list(results)
    names = [result.system or f"result {number}" for number, result in enumerate(results, 1)]
    for result, name in zip(results[1:], names[1:], strict=True):
        first = results[0][metric or results[0].main]
        # Without that metric, the message lists how the two recipes differ.
        other = result.scores.get(first.metric, result.primary)
        require_same_basis(first, other, f"{names[0]} against {name}")
        if not (first.references and other.references):
            raise RecipeError(
                f"{name if first.references else names[0]} has no digest of its references, so "
                "it cannot be ranked. Score it again."
            )


def rates_to_rank(scores: Sequence[Score]) -> list[float | None]:
    """None for an undefined rate.

    Where the references have nothing to count and only some systems invent it, the rest are at 0.
    """
    empty = all(score.has_counts and not score.length for score in scores)
    invented = empty and not all(score.undefined for score in scores)
    unknown_rate = 0.0 if invented else None
    return [score.rate if isfinite(score.rate) else unknown_rate for score in scores]


AnyResult = TypeVar("AnyResult", bound=Result)


def rank(results: Iterable[AnyResult], metric: str | None = None) -> list[AnyResult]:
    """Orders results from the best to the worst.

    Args:
        results: results that share a recipe and their references.
        metric: the one to rank by. The default is the first result's main one.

    Returns:
        A new list. Equals keep their order, and undefined rates come last.

    Raises:
        RecipeError: if the recipes or the references differ.
        SettingsError: if the results lack that metric.
    """
    results = list(results)
    if not results:
        return results
    require_comparable(results, metric)
    name = metric or results[0].main
    sign = -1 if results[0][name].higher_is_better else 1
    rates = rates_to_rank([result[name] for result in results])
    keys = [inf if rate is None else sign * rate for rate in rates]
    return [results[at] for at in sorted(range(len(results)), key=keys.__getitem__)]


@dataclass(frozen=True, eq=False)
class Report:
    """The results of a run over several systems or locales.

    inputs: how each file was read and paired.
    notes: what a reader of the scores should know.
    reading: the options that were given for reading the files.
    summaries: what was kept of the utterances, where a comparison measured them and let them go.
    """

    results: Sequence[Result]
    inputs: Sequence[Mapping[str, Any]] = ()
    notes: Sequence[str] = ()
    reading: Mapping[str, Any] = field(default_factory=dict)
    summaries: Sequence[Any] = ()

    @staticmethod
    def joined(reports: Sequence[Report]) -> Report:
        """Returns `reports`, the parts of one run, as one report."""
        return Report(
            [result for report in reports for result in report],
            [record for report in reports for record in report.inputs],
            list(dict.fromkeys(note for report in reports for note in report.notes)),
            reports[0].reading,
            [summary for report in reports for summary in report.summaries],
        )

    @property
    def recipes(self) -> dict[str, Recipe]:
        """The recipes of all the scores by their digests, in the order of their use."""
        used = (score.recipe for result in self for score in result.scores.values())
        return {recipe.digest: recipe for recipe in used}

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Report) else NotImplemented

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> Result:
        return self.results[index]

    def to_dict(self) -> dict[str, Any]:
        """Returns what `--json` prints, which `polywer.load` reads back."""
        scores = [(result, score) for result in self for score in result.scores.values()]
        return {
            "format": FORMAT,
            "scores": [
                {"system": result.system, "locale": result.locale}
                | ({"dataset": result.dataset} if result.dataset else {})
                | score.to_dict()
                | {"main": score is result.primary}
                for result, score in scores
            ],
            "recipes": self.recipes,
            "inputs": list(self.inputs),
            "reading": dict(self.reading),
            "notes": list(self.notes),
        }
