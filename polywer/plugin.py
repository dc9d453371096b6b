"""Everything that a plugin may import. The built-in plugins import nothing else."""

from polywer.align import Split, align, align_timed
from polywer.components import (
    Columns,
    LocaleFolder,
    Metric,
    Normalizer,
    Option,
    Settings,
    Sums,
    Tokenizer,
)
from polywer.errors import InputError, Lacking, PluginError, PolywerError, SettingsError, unknown
from polywer.forking import fork_safe_lock
from polywer.hookspecs import hookimpl
from polywer.inputs.clock import seconds
from polywer.inputs.columns import header_score
from polywer.inputs.options import InputOptions
from polywer.inputs.reader import Fit, NotText, Reader, Shape
from polywer.inputs.source import Source
from polywer.inputs.user_files import read_text
from polywer.markup.parser import WordNetworks
from polywer.measuring.alignment import Aligned, Token
from polywer.measuring.batch import Batch
from polywer.measuring.figures import Figure
from polywer.measuring.observations import Each, Observation, Observe
from polywer.measuring.pair_view import PairView, Side
from polywer.measuring.sums import Rows, tally
from polywer.normalize.rules import (
    GAP,
    Characters,
    Either,
    FirstOf,
    Joins,
    Loose,
    Offers,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Text,
    Unspaced,
    Wording,
    Words,
    compile_pattern,
)
from polywer.segments import Pair, Segment

__all__ = [
    "GAP",
    "Aligned",
    "Batch",
    "Characters",
    "Columns",
    "Each",
    "Either",
    "Figure",
    "FirstOf",
    "Fit",
    "InputError",
    "InputOptions",
    "Joins",
    "Lacking",
    "LocaleFolder",
    "Loose",
    "Metric",
    "Normalizer",
    "NotText",
    "Observation",
    "Observe",
    "Offers",
    "Option",
    "Pair",
    "PairView",
    "Pattern",
    "PluginError",
    "PolywerError",
    "Reader",
    "Readings",
    "Replacement",
    "Rows",
    "Rule",
    "Segment",
    "Settings",
    "SettingsError",
    "Shape",
    "Side",
    "Source",
    "Split",
    "Sums",
    "Text",
    "Token",
    "Tokenizer",
    "Unspaced",
    "WordNetworks",
    "Wording",
    "Words",
    "align",
    "align_timed",
    "compile_pattern",
    "fork_safe_lock",
    "header_score",
    "hookimpl",
    "read_text",
    "seconds",
    "tally",
    "unknown",
]
