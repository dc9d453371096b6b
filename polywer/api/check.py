"""`polywer.check`: holds results to limits."""

from collections.abc import Mapping

from polywer.comparison.baseline import Baseline
from polywer.comparison.gates import Bar, Gate, Limits, Verdict
from polywer.errors import InputError, SettingsError
from polywer.replay import stored
from polywer.scoring.results import Report, Result


def check(
    results: Result | Report,
    *,
    max: Limits = (),
    min: Limits = (),
    baseline: stored.Saved | None = None,
    max_increase: Limits = (),
    max_decrease: Limits = (),
) -> Verdict:
    """Holds every system, in every locale, to every limit.

    baseline: a saved result, or its path. It must have the same recipes and references.

    Raises a `PolywerError` where a gate cannot be judged. That never counts as a pass.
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
    return Bar(gates, None if baseline is None else Baseline(baseline)).judge(results)
