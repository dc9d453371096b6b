"""The built-in metrics."""

from polywer.plugin import Metric, hookimpl
from polywer_plugins.metrics import (
    biasing,
    case,
    diarization,
    error_rates,
    names,
    negations,
    numbers,
    punctuation,
    semantic,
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
        biasing.BWER,
        biasing.UWER,
        weighted.WEIGHTED,
        semantic.SEMANTIC,
        punctuation.PUNCTUATION,
        case.CASE,
        speakers.CPWER,
        speakers.TCPWER,
        diarization.WDER,
        diarization.DICPWER,
        timing.TIMING,
    ]
