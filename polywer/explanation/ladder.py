"""The rate as the steps are added one by one."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from polywer.measuring.batch import Batch
from polywer.values.sums import added, totals

if TYPE_CHECKING:
    from polywer.scoring.results import Result


class Rung(NamedTuple):
    """The rate with every step up to this one. `step` is None for the raw text.

    It is not a `Score`, since no recipe stands for part of a profile. `errors` and `length` are
    None for a metric that has no such counts.
    """

    step: str | None
    rate: float
    errors: int | None
    length: int | None


def ladder(result: Result, metric: str | None = None) -> list[Rung]:
    """Every rung is counted with the final score's tokenizer and costs."""
    scorer, final = result.scorer, result[metric or result.main]
    measure, whole = scorer.measures[final.metric], scorer.pipeline
    rungs: list[Rung] = []
    for count, step in enumerate([None, *(step.record["name"] for step in whole.steps)]):
        if count == len(whole.steps):
            score = final
        elif count and whole.is_idle(count - 1):
            rungs.append(rungs[-1]._replace(step=step))
            continue
        else:
            sums: dict[str, float] = {}
            for batch in result.kept_batches:
                texts = Batch(batch.texts.under(whole.normalizations[count]), measure.unit)
                sums = added([sums, totals(measure.part.guard(measure.columns, texts))])
            score = measure.score(sums, final.utterances)
        counts = (score.errors, score.length) if score.has_counts else (None, None)
        rungs.append(Rung(step, score.rate, *counts))
    return rungs
