"""Everything that a plugin may import. The built-in plugins import nothing else."""

from polywer.align import Split
from polywer.alignment import Aligned, Token
from polywer.batch import Batch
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
from polywer.errors import InputError, PluginError, PolywerError, SettingsError, unknown
from polywer.hookspecs import hookimpl
from polywer.inputs.reader import Reader
from polywer.normalize.rules import (
    Characters,
    Either,
    FirstOf,
    Joins,
    Offers,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Text,
    Unspaced,
    Wording,
    Words,
)
from polywer.segments import Pair, Segment
from polywer.user_files import read_text

__all__ = [
    "Aligned",
    "Batch",
    "Characters",
    "Columns",
    "Either",
    "FirstOf",
    "InputError",
    "Joins",
    "LocaleFolder",
    "Metric",
    "Normalizer",
    "Offers",
    "Option",
    "Pair",
    "Pattern",
    "PluginError",
    "PolywerError",
    "Reader",
    "Readings",
    "Replacement",
    "Rule",
    "Segment",
    "Settings",
    "SettingsError",
    "Split",
    "Sums",
    "Text",
    "Token",
    "Tokenizer",
    "Unspaced",
    "Wording",
    "Words",
    "hookimpl",
    "read_text",
    "unknown",
]
