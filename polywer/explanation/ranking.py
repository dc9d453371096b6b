"""Whether the order of some systems is the same under the other profiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from polywer.errors import PolywerError
from polywer.scoring.results import Result, rank
from polywer.scoring.scorer import Scorer


@dataclass(frozen=True)
class Ranking:
    """Systems in one locale, under `profile` and under each of the others.

    rates: by profile, each system's rate, best first.
    swaps: by profile, each (a, b) where a beats b under `profile`, and b beats a there.
    skipped: the profiles that could not be run, each with the reason.
    holds: no profile has a swap.
    """

    locale: str
    metric: str
    profile: str
    rates: dict[str, dict[str, float]]
    swaps: dict[str, list[tuple[str, str]]]
    skipped: dict[str, str]
    holds: bool
    rate_unit: str


def ranking(results: Sequence[Result], metric: str | None = None) -> Ranking:
    """Raises `RecipeError` if the results cannot be ranked in the first place."""
    scorer, metric = results[0].scorer, metric or results[0].main
    sign = -1 if results[0][metric].higher_is_better else 1
    names = {id(result): result.system or str(number) for number, result in enumerate(results, 1)}
    ours = {names[id(result)]: result[metric].rate for result in rank(results, metric)}
    rates, swaps, skipped = {scorer.profile: ours}, {}, {}
    for profile in scorer.locale.data["profiles"]:
        if profile == scorer.profile:
            continue
        try:
            other = scorer.with_profile(profile, metric)
            theirs = {names[id(result)]: _rate(other, result) for result in results}
        except PolywerError as error:
            skipped[profile] = str(error)
            continue
        rates[profile] = dict(sorted(theirs.items(), key=lambda item: sign * item[1]))
        swaps[profile] = [
            (a, b)
            for a, b in permutations(ours, 2)
            if sign * ours[a] < sign * ours[b] and sign * theirs[a] > sign * theirs[b]
        ]
    holds = not any(swaps.values())
    unit = results[0][metric].rate_unit
    return Ranking(results[0].test_set, metric, scorer.profile, rates, swaps, skipped, holds, unit)


def _rate(scorer: Scorer, result: Result) -> float:
    first, *others = (
        scorer.score_pairs(batch.texts.pairs).primary for batch in result.kept_batches
    )
    return sum(others, first).rate
