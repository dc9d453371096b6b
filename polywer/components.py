"""The named parts that plugins register."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from polywer.align import Split
    from polywer.batch import Batch
    from polywer.markup import WordNetworks
    from polywer.normalize.rules import Rule


@dataclass(frozen=True)
class Option:
    """A setting that users can change with `--set NAME.OPTION=VALUE`. Its value is in the recipe.

    parse: turns what the user gave, such as a path, into the JSON value that the recipe holds. It
        must accept its own output.
    file: the value is the path of a file too large for the recipe, which holds its SHA-256.
    """

    default: Any
    help: str
    choices: Sequence[str] = ()
    parse: Callable[[Any], Any] | None = None
    file: bool = False


@dataclass(frozen=True)
class Settings:
    """A component's options and locale data, by key: `settings["mode"]`.

    spaced: whether the locale's main unit is the word.
    normalize: gives a text as the steps before this component leave it.
    """

    values: Mapping[str, Any]
    spaced: bool
    normalize: Callable[[str], str]

    def __getitem__(self, key: str) -> Any:
        return self.values[key]


@dataclass(frozen=True, kw_only=True)
class Component:
    """What normalizers, tokenizers and metrics have in common.

    revision: goes up whenever the same settings would give another result.
    data: the keys that a locale may give this component, each with its default.
    libraries: the distributions whose version can change its output, or a function of the settings
        that names them.
    """

    name: str
    summary: str
    revision: int = 1
    options: Mapping[str, Option] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)
    libraries: Sequence[str] | Callable[[Settings], Sequence[str]] = ()


@dataclass(frozen=True, kw_only=True)
class Normalizer(Component):
    """A step. `build` returns its rules, or a plain function from text to text."""

    build: Callable[[Settings], Iterable[Rule | WordNetworks] | Callable[[str], str]]


@dataclass(frozen=True, kw_only=True)
class Tokenizer(Component):
    """Cuts normalized text up. `build` returns a compiled `Split`, or a function."""

    build: Callable[[Settings], Split | Callable[[str], list[str]]]


# Named sums, such as "hits". They add across pairs, batches and machines.
Sums: TypeAlias = Mapping[str, float]
# The same sums with a number for each pair of a batch.
Columns: TypeAlias = Mapping[str, Sequence[float]]


@dataclass(frozen=True, kw_only=True)
class Metric(Component):
    """Turns aligned pairs into sums, and sums into a rate.

    unit: "word", "character" or "main" for the locale's tokenizer of that kind, or a tokenizer's
        name, or a function of the settings that gives one of these.
    build: returns the function that measures a batch. Without it, the sums are the alignment's
        hits, substitutions, deletions and insertions.
    """

    unit: str | Callable[[Settings], str]
    rate: Callable[[Sums], float]
    build: Callable[[Settings], Callable[[Batch], Columns]] | None = None
    higher_is_better: bool = False


@dataclass(frozen=True, kw_only=True)
class LocaleFolder:
    """A folder with a locale.toml. Its `name` is the BCP 47 tag that selects it."""

    name: str
    path: Path
