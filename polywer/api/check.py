"""`polywer.check`: holds results to limits."""

from collections.abc import Mapping

from polywer.comparison.baseline import Baseline
from polywer.comparison.gates import Gate, GateSet, Limits, Verdict
from polywer.errors import InputError, SettingsError
from polywer.replay.stored import Saved
from polywer.scoring.results import Report, Result


def check(
    results: Result | Report,
    *,
    max: Limits = (),
    min: Limits = (),
    baseline: Saved | None = None,
    max_increase: Limits = (),
    max_decrease: Limits = (),
) -> Verdict:
    """Holds every system, in every locale, to every limit.

    Args:
        results: a `Result` or a `Report`.
        max, min: limits by metric or by METRIC.FIGURE, as in {"wer": "12%"}. A bare number is in
            the rate's own unit, so 0.12 is 12%.
        baseline: a saved result, or its path. It must have the same recipes and references.
        max_increase, max_decrease: limits on the change from the baseline, in the same form.

    Returns:
        A `Verdict`, which is true if every gate passed, and prints each one's outcome.

    Raises:
        SettingsError: if a limit is malformed, or names an unknown metric or figure.
        RecipeError: if the baseline cannot be compared with these results.
        InputError: if a rate is undefined. A gate that cannot be judged never passes.
    """
    given = {"max": max, "min": min, "max-increase": max_increase, "max-decrease": max_decrease}
    if not isinstance(results, Result | Report):
        raise InputError(f"check takes what polywer.score gives, not a {type(results).__name__}.")
    gates = []
    for kind, limits in given.items():
        if isinstance(limits, str | int | float):
            raise SettingsError(f"a limit needs its metric, as in {{'wer': {limits!r}}}.")
        named = limits.items() if isinstance(limits, Mapping) else limits
        gates += [Gate(kind, *limit) for limit in named]
    return GateSet(gates, None if baseline is None else Baseline(baseline)).judge(results)
