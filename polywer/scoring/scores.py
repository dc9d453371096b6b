"""One metric's score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import TYPE_CHECKING, Any

from polywer.components.registry import registry
from polywer.errors import RecipeError
from polywer.recipes.recipe import Recipe, require_same_recipe
from polywer.values.figures import FRACTION, Figure, Value, written
from polywer.values.frozen import FrozenDict
from polywer.values.sums import UNMEASURED, added

if TYPE_CHECKING:
    from polywer.values.references import References
    from polywer.values.sums import Sums

COUNTS = ("errors", "hits", "substitutions", "deletions", "insertions", "length")


@dataclass(frozen=True, slots=True, repr=False)
class Score:
    """One metric over some pairs. It cannot be changed.

    Scores add with `+` and order with `<`. Both raise `RecipeError` unless the recipes are the
    same. The counts raise `AttributeError` for a metric that has none.

    Attributes:
        rate: a fraction, unless `rate_unit` says otherwise. It is NaN where it is undefined.
        sums: the named totals that the rate is computed from.
        utterances: the number of pairs.
        recipe: every setting behind it.
        references: a digest of the references, which decides what it can be ranked with.
        undefined: why the rate is NaN, or None.
        saved: the unit and the figures as a file held them, since their metric may not be
            installed.
    """

    # Left out of equality: it follows from the other fields, and NaN is not equal to itself.
    rate: float = field(compare=False)
    sums: Sums
    utterances: int
    recipe: Recipe
    references: References | None = field(default=None, compare=False)
    undefined: str | None = None
    saved: tuple[str, Sequence[Figure]] | None = field(default=None, compare=False)

    @property
    def metric(self) -> str:
        """The metric's name, such as "wer"."""
        return str(self.recipe["metric"]["name"])

    @property
    def signature(self) -> str:
        """One line that identifies the recipe, to quote beside the rate."""
        return self.recipe.signature

    @property
    def rate_unit(self) -> str:
        """The unit of `rate`: "fraction", or another such as "ms"."""
        if self.saved:
            return self.saved[0]
        return str(registry().get("metric", self.metric).component.rate_unit)

    @property
    def higher_is_better(self) -> bool:
        """Whether a higher rate is the better one, as for a recall."""
        return bool(registry().get("metric", self.metric).component.higher_is_better)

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
            raise entry.wrap_error(error) from error

    @property
    def figures(self) -> dict[str, Value]:
        """What the metric reports beside its rate, such as recall and the misses."""
        return {figure.key: figure.value for figure in self.described}

    @property
    def hits(self) -> int:
        """The number of reference tokens that were recognized."""
        return self._count("hits")

    @property
    def substitutions(self) -> int:
        """S: the number of reference tokens that were recognized as other tokens."""
        return self._count("substitutions")

    @property
    def deletions(self) -> int:
        """D: the number of reference tokens that the hypothesis lacks."""
        return self._count("deletions")

    @property
    def insertions(self) -> int:
        """I: the number of hypothesis tokens that the reference lacks."""
        return self._count("insertions")

    @property
    def errors(self) -> int:
        """S + D + I."""
        return self.substitutions + self.deletions + self.insertions

    @property
    def length(self) -> int:
        """N: the number of reference tokens."""
        return self.hits + self.substitutions + self.deletions

    @property
    def has_counts(self) -> bool:
        """Whether the metric counts hits, substitutions, deletions and insertions."""
        return self.sums.keys() >= {"hits", "substitutions", "deletions", "insertions"}

    def _count(self, name: str) -> int:
        if name not in self.sums:
            raise AttributeError(f"{self.metric} counts no {name}, but {', '.join(self.sums)}")
        return int(self.sums[name])

    def __add__(self, other: Score) -> Score:
        if not isinstance(other, Score):
            return NotImplemented
        require_same_recipe(self.recipe, other.recipe, "added")
        sums = FrozenDict(added([self.sums, other.sums]))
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
        require_same_basis(self, other, "two scores")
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
        from html import escape

        return f"<code>{escape(repr(self))}</code>"

    def to_dict(self) -> dict[str, Any]:
        """Returns its entry among the `scores` that `--json` prints."""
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


def require_same_basis(one: Score, other: Score, names: str) -> None:
    require_same_recipe(one.recipe, other.recipe, f"ranked ({names})")
    if one.references and other.references and one.references.digest != other.references.digest:
        raise RecipeError(
            f"scores on different references cannot be ranked ({names}): "
            f"{one.utterances:,} pairs with digest {one.references.digest} against "
            f"{other.utterances:,} with {other.references.digest}. Score each system on the same "
            "references, paired in the same way."
        )
