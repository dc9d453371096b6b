"""The named parts that plugins register."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from polywer.components.libraries import Library
from polywer.support.schema import check_data, type_like
from polywer.values.figures import FRACTION, Figure
from polywer.values.sums import UNMEASURED, Columns, Sums

if TYPE_CHECKING:
    from polywer.align import Split
    from polywer.measuring.batch import Batch
    from polywer.measuring.observations import Observe
    from polywer.normalize.rules import Rule, WordNetworks, WordSeparator


@dataclass(frozen=True)
class Flag:
    """A command-line flag that gives a file to an option: `--NAME FILE`.

    For a family of metrics it is `--NAME LABEL=FILE`, and also asks for that metric. Only built-in
    components get theirs, since another package's could clash with a later flag of polywer's.

    Attributes:
        name, help: the flag without its dashes, and its line in --help.
        metavar: what the help calls its value, if that is no file.
        asks_for: the metrics that it adds to a run, unless -m names one of them.
        shared_with: for a family, other metrics whose option of the same name gets all its files.
    """

    name: str
    help: str
    metavar: str = "FILE"
    asks_for: Sequence[str] = ()
    shared_with: Sequence[str] = ()


@dataclass(frozen=True)
class Option:
    """A setting that users can change with `--set NAME.OPTION=VALUE`. Its value is in the recipe.

    Attributes:
        default: its value when it is not set, which also fixes its type.
        help: a line for `polywer plugins`.
        choices: the values that it takes. If the default is true or false, those that it also
            takes.
        parse: turns what the user gave, such as a path, into the JSON value that the recipe holds.
            It must accept its own output.
        file: the value is the path of a file too large for the recipe, which holds its SHA-256.
        digest: with `file`, gives the SHA-256 where the value may also be a folder or a model's
            name.
        flag: a shorter way to set it on the command line.
        code: the value is a user's function from text to text, given as a callable or as
            MODULE:NAME. The recipe holds its name and a digest of its source, and never loads it.
    """

    default: Any
    help: str
    choices: Sequence[str] = ()
    parse: Callable[[Any], Any] | None = None
    file: bool = False
    digest: Callable[[str], str] | None = None
    flag: Flag | None = None
    code: bool = False


@dataclass(frozen=True)
class Settings:
    """A component's options and locale data, by key: `settings["mode"]`.

    Attributes:
        values: the options and the data together.
        spaced: whether the locale's main unit is the word.
        normalize: gives a text as the steps before this component leave it.
        same: for a metric, whether two texts are scored as the same words.
        used: the settings of the steps or metrics that this one `uses`, by name.
    """

    values: Mapping[str, Any]
    spaced: bool
    normalize: Callable[[str], str]
    same: Callable[[str, str], bool] = str.__eq__
    used: Mapping[str, Settings] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Any:
        return self.values[key]


# Each generated method costs time at import, and only the subclasses are ever made.
@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class Component:
    """What normalizers, tokenizers and metrics have in common.

    Attributes:
        name, summary: the name that selects it, and a line for listings.
        options: an `Option` by name, for users to set.
        revision: goes up whenever the same settings would give another result.
        data: the keys that a locale may give this component, each with its default.
        schema: the type of some keys of `data`, as `check_data` takes it. Any other key must have
            the type of its default, if that is text, true or false, a list or a table.
        libraries: the distributions that can change its output, each a name or a `Library`; or a
            function of the settings that gives them.
        check: raises a `SettingsError` for any other fault in the data, also one that only some
            texts would meet. A message that starts "NAME.KEY: " is given the file's name.
    """

    name: str
    summary: str
    revision: int = 1
    options: Mapping[str, Option] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)
    schema: Mapping[str, Any] = field(default_factory=dict)
    libraries: Sequence[str | Library] | Callable[[Settings], Sequence[str | Library]] = ()
    check: Callable[[Settings], None] | None = None

    def validate(self, settings: Settings) -> None:
        """Applies `schema` and `check` to `settings`. Raises `SettingsError` for a fault."""
        for key, default in self.data.items():
            check_data(
                settings[key], self.schema.get(key, type_like(default)), f"{self.name}.{key}"
            )
        if self.check:
            self.check(settings)


@dataclass(frozen=True, kw_only=True)
class Normalizer(Component):
    """A step. `build` returns its rules, or a plain function from text to text.

    Attributes:
        on_request: setting one of its options adds it to the end of a profile that lacks it.
        uses: other steps whose options and locale data it reads, where the profile has them.
        migrate: for a built-in step whose data has changed since polywer 0.1.0. It takes the data
            of a folder's parent, the folder's own, and what the parent has lost, and returns the
            data that the folder's is merged over.
    """

    on_request: bool = False
    uses: Sequence[str] = ()
    migrate: Callable[..., Mapping[str, Any]] | None = None
    build: Callable[
        [Settings], Iterable[Rule | WordNetworks | WordSeparator] | Callable[[str], str]
    ]


@dataclass(frozen=True, kw_only=True)
class Tokenizer(Component):
    """Cuts normalized text up. `build` returns a compiled `Split`, or a function."""

    build: Callable[[Settings], Split | Callable[[str], list[str]]]


@dataclass(frozen=True, kw_only=True)
class Metric(Component):
    """Turns aligned pairs into sums, and sums into a rate.

    Attributes:
        rate_unit, higher_is_better: how the rate is shown and ranked.
        unit: "word", "character" or "main" for the locale's tokenizer of that kind, or a
            tokenizer's name, or a function of the settings that gives one of these.
        rate: None where it is undefined. `undefined` then tells the user why.
        smooth_rate: for a rate that moves in steps, such as a median, one near it that does not.
            Comparisons weigh each utterance by how far it moves this.
        build: returns the function that measures a batch.
        observe: in place of `build`, returns a function that says what it counts in one pair, and
            where. With neither, the sums are the path's hits, substitutions, deletions and
            insertions.
        sums: with `observe`, those that are there even where nothing adds to them.
        figures: what to report beside the rate, from the sums and the metric's options.
        details: the tallies that only `figures` reads, so that comparisons need not resample them.
        needs: "speakers" or "times", if the segments of both sides must have them. Files are then
            paired a recording at a time.
        uses: other metrics whose options and locale data it reads. They join its recipe.
        severity: with `observe`, the sum that tells which of its findings matter most.
        slow: with `observe`, a long batch shows a progress bar in a terminal.
        family: it can be asked for several times, as NAME:LABEL, each with its own options.
    """

    unit: str | Callable[[Settings], str]
    rate: Callable[[Sums], float | None]
    smooth_rate: Callable[[Sums], float | None] | None = None
    rate_unit: str = FRACTION
    higher_is_better: bool = False
    undefined: str = "the texts have nothing for it to count"
    build: Callable[[Settings], Callable[[Batch], Columns]] | None = None
    observe: Callable[[Settings], Observe] | None = None
    sums: Sequence[str] = ()
    figures: Callable[[Sums, Mapping[str, Any]], Iterable[Figure]] | None = None
    details: Collection[str] = ()
    needs: Collection[str] = ()
    uses: Sequence[str] = ()
    family: bool = False
    severity: str = ""
    slow: bool = False

    def rate_of(self, sums: Sums) -> float:
        """Returns the rate for some `sums`, or NaN where it is undefined."""
        rate = None if UNMEASURED in sums else self.rate(sums)
        return nan if rate is None else rate


@dataclass(frozen=True, kw_only=True)
class LocaleFolder:
    """A locale that a plugin installs.

    Attributes:
        name: the BCP 47 tag that selects it.
        path: the folder, which holds a locale.toml.
    """

    name: str
    path: Path


class Deferred(NamedTuple):
    """Stands in a hook for a component whose module is imported when it is first used.

    Attributes:
        name: the component's name.
        module: the module that defines it, under that name in upper case, with _ for each hyphen.
    """

    name: str
    module: str

    def load(self) -> Any:
        """Returns the component."""
        return getattr(import_module(self.module), self.name.upper().replace("-", "_"))
