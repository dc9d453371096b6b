"""Scores, and the results and reports that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, isfinite, isnan
from typing import TYPE_CHECKING, Any

from polywer.components import UNMEASURED
from polywer.errors import PolywerError, RecipeError, SettingsError, unknown
from polywer.figures import FRACTION, Figure, Value, written
from polywer.presentable import Presentable
from polywer.recipe import Recipe, require_same_recipe
from polywer.registry import registry
from polywer.sums import added

if TYPE_CHECKING:
    from polywer.components import Sums
    from polywer.explanation.ladder import Rung
    from polywer.references import References
    from polywer.scorer import Scorer
    from polywer.utterances import Scored, Utterances

FORMAT = 1
COUNTS = ("errors", "hits", "substitutions", "deletions", "insertions", "length")


@dataclass(slots=True, repr=False)
class Score:
    """One metric over some pairs. `utterances` counts the pairs.

    Scores add with `+` and order with `<`, where their recipes allow it.

    rate: a fraction, unless `rate_unit` says otherwise. It is NaN where `undefined` says why.
    saved: the unit and the figures as a file held them, since their metric may not be installed.
    """

    rate: float
    sums: Sums
    utterances: int
    recipe: Recipe
    references: References | None = field(default=None, compare=False)
    undefined: str | None = None
    saved: tuple[str, Sequence[Figure]] | None = field(default=None, compare=False)

    @property
    def metric(self) -> str:
        return str(self.recipe["metric"]["name"])

    @property
    def signature(self) -> str:
        return self.recipe.signature

    @property
    def rate_unit(self) -> str:
        if self.saved:
            return self.saved[0]
        return str(registry().get("metric", self.metric).component.rate_unit)

    @property
    def written(self) -> str:
        """The rate as text, with its unit."""
        return written(self.rate, self.rate_unit)

    @property
    def described(self) -> Sequence[Figure]:
        """The figures, each with its unit."""
        if self.saved:
            return self.saved[1]
        entry = registry().get("metric", self.metric)
        if entry.component.figures is None or UNMEASURED in self.sums:
            return []
        try:
            return list(entry.component.figures(self.sums, self.recipe["metric"]["options"]))
        except Exception as error:
            raise entry.blame(error) from error

    @property
    def figures(self) -> dict[str, Value]:
        """What the metric reports beside its rate, such as recall and the misses."""
        return {figure.key: figure.value for figure in self.described}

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
        sums = added([self.sums, other.sums])
        metric = registry().get("metric", self.metric).component
        rate = metric.rate_of(sums)
        undefined = (self.undefined or other.undefined or metric.undefined) if isnan(rate) else None
        references = self.references and other.references and self.references + other.references
        utterances = self.utterances + other.utterances
        return Score(rate, sums, utterances, self.recipe, references, undefined)

    def __lt__(self, other: Score) -> bool:
        return self._lead(other) < 0 if isinstance(other, Score) else NotImplemented

    def __le__(self, other: Score) -> bool:
        return self._lead(other) <= 0 if isinstance(other, Score) else NotImplemented

    def _lead(self, other: Score) -> float:
        _require_comparable(self, other, "two scores")
        return self.rate - other.rate

    def __radd__(self, zero: int) -> Score:
        return self if zero == 0 else NotImplemented

    def __float__(self) -> float:
        return self.rate

    def __repr__(self) -> str:
        if self.undefined:
            detail = self.undefined
        elif self.has_counts:
            counts = f"S {self.substitutions}, D {self.deletions}, I {self.insertions}"
            detail = f"{counts}, N {self.length}"
        else:
            plain = (name for name in self.sums if ":" not in name)
            detail = ", ".join(f"{name} {self.sums[name]:g}" for name in plain)
        rate = "undefined" if self.undefined else self.written
        return f"<{self.metric.upper()} {rate} ({detail}) {self.signature}>"

    def _repr_html_(self) -> str:
        return Result({self.metric: self}, self.metric, self.recipe["locale"])._repr_html_()

    def to_dict(self) -> dict[str, Any]:
        figures = self.described
        extras = {
            "rate_unit": self.rate_unit if self.rate_unit != FRACTION else None,
            "undefined": self.undefined,
            "figures": {figure.key: figure.value for figure in figures},
            "figure_units": {figure.key: figure.unit for figure in figures},
        }
        return {
            "metric": self.metric,
            "rate": None if isnan(self.rate) else self.rate,
            **{name: getattr(self, name, None) for name in COUNTS},
            **{name: value for name, value in extras.items() if value},
            "sums": dict(self.sums),
            "utterances": self.utterances,
            "signature": self.signature,
            "recipe": self.recipe.digest,
            "references": self.references and self.references.digest,
        }


def _require_comparable(one: Score, other: Score, names: str) -> None:
    require_same_recipe(one.recipe, other.recipe, f"ranked ({names})")
    if one.references and other.references and one.references.digest != other.references.digest:
        raise RecipeError(
            f"scores on different references cannot be ranked ({names}): "
            f"{one.utterances:,} pairs with digest {one.references.digest} against "
            f"{other.utterances:,} with {other.references.digest}. Score each system on the same "
            "references, paired in the same way."
        )


@dataclass(slots=True, repr=False)
class Result(Presentable):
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
    def references(self) -> str | None:
        """A digest of the references and of how they were cut into pairs, in any order."""
        references = self.primary.references
        return references.digest if references else None

    @property
    def methods(self) -> str:
        """A sentence for the methods section of a paper."""
        from polywer.methods import methods_sentence

        return methods_sentence([score.recipe for score in self.scores.values()])

    @property
    def notes(self) -> list[str]:
        """Why any of the rates is undefined."""
        return [
            f"{self.locale}: {name} is undefined, because {score.undefined.rstrip('.')}."
            for name, score in self.scores.items()
            if score.undefined
        ]

    @property
    def kept_batches(self) -> tuple[Scored, ...]:
        if self.batches is None:
            raise PolywerError("this result kept only its totals. Score with utterances=True.")
        return self.batches

    @property
    def scorer(self) -> Scorer:
        return self.kept_batches[0].scorer

    @property
    def utterances(self) -> Utterances:
        from polywer.utterances import Utterances

        return Utterances(self.kept_batches)

    def ladder(self, metric: str | None = None) -> list[Rung]:
        """The rate of the raw text, and then with each step added. The last is the score's."""
        from polywer.explanation.ladder import ladder

        return ladder(self.kept_batches, self[metric or self.main])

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

    def _as_report(self) -> Report:
        return Report([self], notes=self.notes)

    def __repr__(self) -> str:
        return repr(self._as_report())

    def to_dict(self) -> dict[str, Any]:
        return self._as_report().to_dict()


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
        _require_comparable(first, other, f"{names[0]} against {name}")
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


def rank(results: Iterable[Result], metric: str | None = None) -> list[Result]:
    """The results, best first, if they can be compared. Equals keep their order.

    Those whose rate is undefined come last.
    """
    results = list(results)
    if not results:
        return results
    require_comparable(results, metric)
    name = metric or results[0].main
    sign = -1 if registry().get("metric", name).component.higher_is_better else 1
    rates = rates_to_rank([result[name] for result in results])
    keys = [inf if rate is None else sign * rate for rate in rates]
    return [results[at] for at in sorted(range(len(results)), key=keys.__getitem__)]


@dataclass(repr=False, eq=False)
class Report(Presentable):
    """The results of a run over several systems or locales.

    inputs: how each file was read and paired.
    notes: what a reader of the scores should know.
    reading: the options that were given for reading the files.
    """

    results: Sequence[Result]
    inputs: Sequence[Mapping[str, Any]] = ()
    notes: Sequence[str] = ()
    reading: Mapping[str, Any] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Report) else NotImplemented

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def _as_report(self) -> Report:
        return self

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
            "reading": dict(self.reading),
            "notes": list(self.notes),
        }

    @staticmethod
    def from_dict(content: Mapping[str, Any]) -> Report:
        """The report that `to_dict` gave this for."""
        from polywer.stored import load

        return load(content)
