"""A built metric."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from polywer.components.kinds import Metric
from polywer.measuring.batch import Batch
from polywer.measuring.unit import Unit
from polywer.pipeline.assembly import Part
from polywer.recipes.recipe import Recipe
from polywer.scoring.scores import Score
from polywer.values.frozen import FrozenDict
from polywer.values.references import References
from polywer.values.sums import Columns, Sums

if TYPE_CHECKING:
    from polywer.measuring.observations import Observer


@dataclass(frozen=True)
class Measure:
    """A metric, built for one pipeline. `undefined` is the reason to give if it has no rate."""

    part: Part
    metric: Metric
    unit: Unit
    columns: Callable[[Batch], Columns]
    recipe: Recipe
    undefined: str
    observer: Observer | None = None

    def score(self, sums: Sums, utterances: int, references: References | None = None) -> Score:
        rate = self.part.guard(self.metric.rate_of, sums)
        undefined = None if rate == rate else self.undefined
        return Score(rate, FrozenDict(sums), utterances, self.recipe, references, undefined)
