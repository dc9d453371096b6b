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
    from polywer.api.check import check
    from polywer.api.compare import compare
    from polywer.api.comparison import Comparison
    from polywer.api.explain import explain
    from polywer.api.files import read, rescore, score_files
    from polywer.api.listing import list_changes, list_errors
    from polywer.api.results import Report, Result, load
    from polywer.api.score import cer, score, wer
    from polywer.api.scorer import Scorer
    from polywer.api.upgrade import requirements, upgrade
    from polywer.recipes.recipe import Recipe
    from polywer.scoring.results import rank
    from polywer.scoring.scores import Score
    from polywer.values.segments import Pair, Segment

# Each name's module is imported when the name is first used.
_MODULES = {
    "Comparison": "api.comparison",
    "Pair": "values.segments",
    "Recipe": "recipes.recipe",
    "Report": "api.results",
    "Result": "api.results",
    "Score": "scoring.scores",
    "Scorer": "api.scorer",
    "Segment": "values.segments",
    "cer": "api.score",
    "check": "api.check",
    "compare": "api.compare",
    "explain": "api.explain",
    "list_changes": "api.listing",
    "list_errors": "api.listing",
    "load": "api.results",
    "rank": "scoring.results",
    "read": "api.files",
    "requirements": "api.upgrade",
    "rescore": "api.files",
    "score": "api.score",
    "score_files": "api.files",
    "upgrade": "api.upgrade",
    "wer": "api.score",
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
    "list_changes",
    "list_errors",
    "load",
    "rank",
    "read",
    "requirements",
    "rescore",
    "score",
    "score_files",
    "upgrade",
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
