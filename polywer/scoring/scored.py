"""A batch of pairs after scoring, which a result keeps so that it can be looked into."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.errors import SettingsError, unknown
from polywer.measuring.batch import Batch
from polywer.measuring.texts import Texts
from polywer.scoring.measure import Measure
from polywer.values.sums import Columns

if TYPE_CHECKING:
    from polywer.scoring.scorer import Scorer


class Scored(NamedTuple):
    """A batch of pairs, with each metric's sums for each pair."""

    scorer: Scorer
    texts: Texts
    columns: Mapping[str, Columns]

    def measure(self, metric: str | None = None) -> Measure:
        """A metric by its name. The default is the main one."""
        measures, metric = self.scorer.measures, metric or self.scorer.main
        if metric not in measures:
            raise SettingsError(unknown("metric", metric, measures))
        return measures[metric]

    def batch(self, metric: str | None = None) -> Batch:
        """The pairs in a metric's unit."""
        return Batch(self.texts, self.measure(metric).unit)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, tuple(self)


def _unpickle(scorer: Scorer, texts: Texts, columns: Mapping[str, Columns]) -> Scored:
    texts.attach(scorer.pipeline.normalization)
    return Scored(scorer, texts, columns)
