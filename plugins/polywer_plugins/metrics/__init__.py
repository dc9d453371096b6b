"""The built-in metrics."""

from polywer.plugin import Metric, hookimpl
from polywer_plugins.metrics import error_rates


@hookimpl
def polywer_metrics() -> list[Metric]:
    return [
        *error_rates.METRICS,
    ]
