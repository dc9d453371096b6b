"""Score speech recognition in any language.

>>> import polywer
>>> polywer.wer("It costs $25.", "it costs twenty five dollars", locale="en")
0.0
"""

from importlib import import_module
from typing import TYPE_CHECKING

from polywer.errors import (
    InputError,
    PluginError,
    PolywerError,
    PolywerWarning,
    RecipeError,
    SettingsError,
)
from polywer.version import VERSION as __version__

if TYPE_CHECKING:
    from polywer.api import cer, score, wer
    from polywer.comparison.api import compare
    from polywer.comparison.model import Comparison
    from polywer.explanation import explain
    from polywer.gates import check
    from polywer.provenance.recipe import Recipe
    from polywer.provenance.rerun import rescore
    from polywer.provenance.stored import load
    from polywer.reports.listing.finding import list_errors
    from polywer.results import Report, Result, Score, rank
    from polywer.run import read, score_files
    from polywer.scorer import Scorer
    from polywer.segments import Pair, Segment

# Each name's module is imported when the name is first used.
_MODULES = {
    "Comparison": "comparison.model",
    "Pair": "segments",
    "Recipe": "provenance.recipe",
    "Report": "results",
    "Result": "results",
    "Score": "results",
    "Scorer": "scorer",
    "Segment": "segments",
    "cer": "api",
    "check": "gates",
    "compare": "comparison.api",
    "read": "run",
    "explain": "explanation",
    "list_errors": "reports.listing.finding",
    "load": "provenance.stored",
    "rank": "results",
    "rescore": "provenance.rerun",
    "score": "api",
    "score_files": "run",
    "wer": "api",
}

__all__ = [
    "Comparison",
    "InputError",
    "Pair",
    "PluginError",
    "PolywerError",
    "PolywerWarning",
    "Recipe",
    "RecipeError",
    "Report",
    "Result",
    "Score",
    "Scorer",
    "Segment",
    "SettingsError",
    "__version__",
    "cer",
    "check",
    "compare",
    "explain",
    "list_errors",
    "load",
    "rank",
    "read",
    "rescore",
    "score",
    "score_files",
    "wer",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'polywer' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"polywer.{_MODULES[name]}"), name)
        return value

    def __dir__():
        return __all__
