"""Everything that a plugin may import. The built-in plugins import nothing else.

The names in `STABLE` keep working in later releases, and most plugins need no others. The rest may
change in a minor release, with an upgrade step in the changelog.
docs/reference/plugins.md lists them all.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from polywer.align import Split, align, align_timed, assign_segments, count
from polywer.components.hookspecs import hookimpl
from polywer.components.kinds import (
    Deferred,
    Flag,
    LocaleFolder,
    Metric,
    Normalizer,
    Option,
    Settings,
    Tokenizer,
)
from polywer.components.libraries import Library
from polywer.components.reader import Fit, NotText, Reader, Shape
from polywer.errors import (
    InputError,
    MetricUnavailable,
    PluginError,
    PolywerError,
    SettingsError,
    unknown,
)
from polywer.measuring.batch import Batch
from polywer.normalize.rules import (
    Alike,
    AnyWords,
    Characters,
    Dictation,
    Distinct,
    EditAt,
    Edits,
    Either,
    FirstOf,
    Joins,
    Loose,
    Numeral,
    Offers,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Text,
    Unspaced,
    Wording,
    WordNetworks,
    Words,
    WordSeparator,
    compile_pattern,
)
from polywer.support.forking import fork_safe_lock
from polywer.support.schema import check_data
from polywer.values.figures import Figure
from polywer.values.segments import Pair, Segment
from polywer.values.sums import Columns, Rows, Sums, tally

if TYPE_CHECKING:
    from polywer.measuring.alignment import Aligned
    from polywer.measuring.observations import Each, Observation, Observe
    from polywer.measuring.pair_view import PairView, Side
    from polywer.sources.clock import seconds
    from polywer.sources.columns import header_score
    from polywer.sources.guesses import Unspoken
    from polywer.sources.options import InputOptions
    from polywer.sources.source import Source
    from polywer.sources.user_files import read_text
else:
    # Only readers and some metrics need these, so they are imported on first use.
    _MODULES = {
        "Aligned": "measuring.alignment",
        "Each": "measuring.observations",
        "Observation": "measuring.observations",
        "Observe": "measuring.observations",
        "PairView": "measuring.pair_view",
        "Side": "measuring.pair_view",
        "seconds": "sources.clock",
        "header_score": "sources.columns",
        "Unspoken": "sources.guesses",
        "InputOptions": "sources.options",
        "Source": "sources.source",
        "read_text": "sources.user_files",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"polywer.{_MODULES[name]}"), name)


# The `WordSeparator` of locales without spaces. It stands for a space that CER is to count.
GAP = "␣"

# Its name in the manual of 0.1.0.
Lacking = MetricUnavailable

# The stable names come first.
__all__ = [
    "Characters",
    "Either",
    "Fit",
    "LocaleFolder",
    "Metric",
    "Normalizer",
    "Observation",
    "Option",
    "PairView",
    "Pattern",
    "Reader",
    "Readings",
    "Segment",
    "Settings",
    "SettingsError",
    "Source",
    "Tokenizer",
    "Words",
    "hookimpl",
]
STABLE = tuple(__all__)

__all__ += [
    "GAP",
    "Aligned",
    "Alike",
    "AnyWords",
    "Batch",
    "Columns",
    "Deferred",
    "Dictation",
    "Distinct",
    "Each",
    "EditAt",
    "Edits",
    "Figure",
    "FirstOf",
    "Flag",
    "InputError",
    "InputOptions",
    "Joins",
    "Lacking",
    "Library",
    "Loose",
    "MetricUnavailable",
    "NotText",
    "Numeral",
    "Observe",
    "Offers",
    "Pair",
    "PluginError",
    "PolywerError",
    "Replacement",
    "Rows",
    "Rule",
    "Shape",
    "Side",
    "Split",
    "Sums",
    "Text",
    "Unspaced",
    "Unspoken",
    "WordNetworks",
    "WordSeparator",
    "Wording",
    "align",
    "align_timed",
    "assign_segments",
    "check_data",
    "compile_pattern",
    "count",
    "fork_safe_lock",
    "header_score",
    "read_text",
    "seconds",
    "tally",
    "unknown",
]
