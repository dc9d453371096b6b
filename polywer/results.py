"""Scores, and the results and reports that hold them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from polywer.errors import PolywerError, RecipeError, SettingsError, unknown
from polywer.recipe import Recipe
from polywer.registry import registry

if TYPE_CHECKING:
    from polywer.components import Sums
    from polywer.utterances import Scored, Utterances

FORMAT = 1
COUNTS = ("errors", "hits", "substitutions", "deletions", "insertions", "length")


@dataclass(slots=True, repr=False)
class Score:
    """One metric over some pairs. `rate` is a fraction, and `utterances` counts the pairs."""

    rate: float
    sums: Sums
    utterances: int
    recipe: Recipe

    @property
    def metric(self) -> str:
        return str(self.recipe["metric"]["name"])

    @property
    def signature(self) -> str:
        return self.recipe.signature

    @property
    def hits(self) -> int:
        return self._count("hits")

    @property
    def substitutions(self) -> int:
        return self._count("substitutions")

    @property
    def deletions(self) -> int:
        return self._count("deletions")

    @property
    def insertions(self) -> int:
        return self._count("insertions")

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def length(self) -> int:
        """N: the number of reference tokens."""
        return self.hits + self.substitutions + self.deletions

    @property
    def has_counts(self) -> bool:
        return "hits" in self.sums

    def _count(self, name: str) -> int:
        if name not in self.sums:
            raise AttributeError(f"{self.metric} counts no {name}, but {', '.join(self.sums)}")
        return int(self.sums[name])

    def __add__(self, other: Score) -> Score:
        if not isinstance(other, Score):
            return NotImplemented
        require_same_recipe(self.recipe, other.recipe, "added")
        sums = {
            name: self.sums.get(name, 0) + other.sums.get(name, 0)
            for name in {**self.sums, **other.sums}
        }
        rate = registry().get("metric", self.metric).component.rate(sums)
        return Score(rate, sums, self.utterances + other.utterances, self.recipe)

    def __radd__(self, zero: int) -> Score:
        return self if zero == 0 else NotImplemented

    def __float__(self) -> float:
        return self.rate

    def __repr__(self) -> str:
        if self.has_counts:
            counts = f"S {self.substitutions}, D {self.deletions}, I {self.insertions}"
            detail = f"{counts}, N {self.length}"
        else:
            detail = ", ".join(f"{name} {value:g}" for name, value in self.sums.items())
        return f"<{self.metric.upper()} {self.rate:.2%} ({detail}) {self.signature}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "metric": self.metric,
            "rate": self.rate,
            **{name: getattr(self, name, None) for name in COUNTS},
            "sums": dict(self.sums),
            "utterances": self.utterances,
            "signature": self.signature,
            "recipe": self.recipe.digest,
        }


def require_same_recipe(one: Recipe, other: Recipe, verb: str) -> None:
    if one.digest != other.digest:
        lines = "".join(f"\n  {line}" for line in one.differences(other))
        raise RecipeError(f"scores with different recipes cannot be {verb}:{lines}")


@dataclass(slots=True, repr=False)
class Result:
    """One system in one locale: `result["wer"]` is a `Score`.

    main: the name of the locale's main metric if it was asked for, else of the first.
    batches: the pairs behind the scores, or None if they were not kept.
    """

    scores: Mapping[str, Score]
    main: str
    locale: str
    system: str | None = None
    batches: tuple[Scored, ...] | None = field(default=None, compare=False)

    def __getitem__(self, metric: str) -> Score:
        if metric not in self.scores:
            raise SettingsError(f"{unknown('metric', metric, self.scores)} Ask for it in metrics=.")
        return self.scores[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    @property
    def primary(self) -> Score:
        return self.scores[self.main]

    @property
    def utterances(self) -> Utterances:
        from polywer.utterances import Utterances

        if self.batches is None:
            raise PolywerError("this result kept only its totals. Score with utterances=True.")
        return Utterances(self.batches)

    def __add__(self, other: Result) -> Result:
        if not isinstance(other, Result):
            return NotImplemented
        if self.scores.keys() != other.scores.keys():
            raise RecipeError(
                "results with different metrics cannot be added: "
                f"{', '.join(self.scores)} against {', '.join(other.scores)}"
            )
        scores = {name: score + other.scores[name] for name, score in self.scores.items()}
        system = self.system if self.system == other.system else None
        if self.batches is None or other.batches is None:
            return Result(scores, self.main, self.locale, system)
        return Result(scores, self.main, self.locale, system, self.batches + other.batches)

    def __radd__(self, zero: int) -> Result:
        return self if zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return repr(Report([self]))

    def to_dict(self) -> dict[str, Any]:
        return Report([self]).to_dict()


@dataclass(repr=False)
class Report:
    """The results of a run over several systems or locales.

    inputs: how each file was read and paired.
    notes: what a reader of the scores should know.
    """

    results: Sequence[Result]
    inputs: Sequence[Mapping[str, Any]] = ()
    notes: Sequence[str] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> Result:
        return self.results[index]

    def __repr__(self) -> str:
        from polywer.score_table import score_table

        return score_table(self)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        scores = [(result, score) for result in self for score in result.scores.values()]
        return {
            "format": FORMAT,
            "scores": [
                {"system": result.system, "locale": result.locale}
                | score.to_dict()
                | {"main": score is result.primary}
                for result, score in scores
            ],
            "recipes": {score.recipe.digest: score.recipe for _, score in scores},
            "inputs": list(self.inputs),
            "notes": list(self.notes),
        }
