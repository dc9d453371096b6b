"""The built-in metrics."""

from polywer.plugin import Deferred, hookimpl

# Each module, with the names of the metrics that it defines.
_MODULES = {
    "biasing": "bwer uwer",
    "case": "case",
    "diarization": "wder dicpwer",
    "error_rates": "wer cer ser mer wil wip subword",
    "mixed": "mixed",
    "names": "names",
    "negations": "negations",
    "numbers": "numbers",
    "punctuation": "punctuation",
    "semantic": "semantic",
    "speakers": "cpwer tcpwer",
    "terms": "terms",
    "timing": "timing",
    "weighted": "weighted",
}


@hookimpl
def polywer_metrics() -> list[Deferred]:
    return [
        Deferred(name, f"{__name__}.{module}")
        for module, names in _MODULES.items()
        for name in names.split()
    ]
