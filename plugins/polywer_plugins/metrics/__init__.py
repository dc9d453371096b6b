"""The built-in metrics."""

from polywer.plugin import Metric, hookimpl
from polywer_plugins.metrics import (
    case,
    error_rates,
    names,
    negations,
    numbers,
    punctuation,
    speakers,
    terms,
    timing,
    weighted,
)


@hookimpl
def polywer_metrics() -> list[Metric]:
    return [
        *error_rates.METRICS,
        numbers.NUMBERS,
        negations.NEGATIONS,
        names.NAMES,
        terms.TERMS,
        weighted.WEIGHTED,
        punctuation.PUNCTUATION,
        case.CASE,
        speakers.CPWER,
        speakers.TCPWER,
        timing.TIMING,
    ]
