"""What a comparison holds: plain data. Rates and differences are in their column's `rate_unit`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from polywer.errors import SettingsError, unknown
from polywer.values.datasets import label_of
from polywer.values.figures import FRACTION

if TYPE_CHECKING:
    from polywer.scoring.results import Report, Result
    from polywer.scoring.scores import Score

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
# Below this, resampling says too little to give an interval or a test.
FEWEST_UNITS = 5
# A runaway has more errors than its reference has tokens, and at least this many.
FEWEST_RUNAWAY_ERRORS = 10
RESAMPLES = range(200, 100_001)
CORRECTIONS = ("table", "column")

TestVerdict: TypeAlias = Literal["better", "worse", "not different"]


@dataclass(frozen=True, kw_only=True)
class Method:
    """How to compare. Each field is the option of `polywer compare` with the same name.

    against: the system that the others are tested against. None means each column's best.
    by: columns of the input, such as "speaker", to break the scores down by.
    resample: "auto", "utterance", "block", or a column whose rows are drawn together.
    correction: whether the 5% risk of any false difference covers the "table" or each "column".
    """

    against: str | None = None
    by: Sequence[str] = ()
    resample: str = "auto"
    resamples: int = 1000
    seed: int = 0
    correction: str = "table"

    def __post_init__(self) -> None:
        if not isinstance(self.resamples, int) or self.resamples not in RESAMPLES:
            raise SettingsError(
                f"resamples is {self.resamples!r}. Give a whole number from {RESAMPLES[0]} to "
                f"{RESAMPLES[-1]:,}."
            )
        if not isinstance(self.seed, int):
            raise SettingsError(f"seed is {self.seed!r}. Give a whole number.")
        if self.correction not in CORRECTIONS:
            raise SettingsError(unknown("correction", self.correction, CORRECTIONS))
        if not all(isinstance(name, str) for name in (self.resample, *self.by)):
            raise SettingsError("by and resample take names of columns. Put values in columns=.")


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Spread:
    """The rates of single utterances or files. `over` says which, and `count` how many."""

    over: str
    count: int
    median: float
    lower_quartile: float
    upper_quartile: float
    worst: float
    worst_id: str


@dataclass(frozen=True)
class Runaways:
    """A system's utterances with more errors than their references have tokens, and at least ten.

    rate_without: the rate on all the other utterances. In an average, the mean of such rates.
    ids: up to ten of them, those with the most errors first. Empty in an average.
    """

    count: int
    rate_without: float
    ids: Sequence[str] = ()


@dataclass(frozen=True)
class Units:
    """What was drawn in resampling: `count` of a `kind`, such as "utterance" or "speaker"."""

    kind: str
    count: int


@dataclass(frozen=True)
class PairedTest:
    """One system against its column's baseline.

    difference: the system's rate minus the baseline's. Its `interval` is not corrected.
    p, p_corrected: two-sided, alone and corrected for many comparisons.
    verdict: follows `p_corrected`. "not different" means not shown to differ.
    worse_in, better_in: in how many of the resampled units the system is worse, and better.
    """

    difference: float
    interval: Interval | None
    p: float
    p_corrected: float
    verdict: TestVerdict
    worse_in: int
    better_in: int


@dataclass
class Cell:
    """One system in one column. Whatever could not be had is None, and `notes` says why.

    rate: None where the metric is undefined.
    rank: 1 for the best. Equal rates share a rank.
    score, spread: None in an average.
    test: None for the baseline.
    runaways: None if there are none.
    """

    system: str
    rate: float | None
    score: Score | None = None
    spread: Spread | None = None
    rank: int | None = None
    interval: Interval | None = None
    test: PairedTest | None = None
    runaways: Runaways | None = None


@dataclass
class Column:
    """Systems on the same references, in one metric; or an average of such columns.

    locale, dataset: None in an average across them. `dataset` is also None if the input has none.
    metric: a name, or "main" in an average of main metrics that differ.
    cells: by system, the best first. A system that lacks the test set has none.
    main: this is the locale's main metric, or the average of those.
    baseline: the system that the others were tested against.
    units: None in an average, and where the metric cannot be divided among blocks.
    by, group: under `--by`, the input's column and the value that these rows have in it.
    averaged: in an average, the metric that was taken from each test set.
    """

    locale: str | None
    metric: str
    cells: dict[str, Cell]
    main: bool
    higher_is_better: bool
    rate_unit: str = FRACTION
    baseline: str | None = None
    units: Units | None = None
    by: str | None = None
    group: str | None = None
    averaged: Mapping[str, str] = field(default_factory=dict)
    dataset: str | None = None

    @staticmethod
    def of(result: Result, metric: str) -> Column:
        """A column for a metric in a result's test set, as yet without cells."""
        score, is_main = result[metric], metric == result.main
        direction, unit = score.higher_is_better, score.rate_unit
        return Column(result.locale, metric, {}, is_main, direction, unit, dataset=result.dataset)

    @property
    def test_set(self) -> str:
        """Such as "ca" or "fleurs/ca". An average has its locale or data set, or "average"."""
        return label_of(self.dataset, self.locale) or "average"

    def __getitem__(self, system: str) -> Cell:
        if system not in self.cells:
            raise SettingsError(unknown("system", system, self.cells))
        return self.cells[system]


@dataclass(frozen=True)
class Comparison:
    """Systems compared on one or more test sets. A test set is one locale of one data set.

    method: how they were compared.
    systems: the best first, by the main average or the only test set. Unranked ones come last.
    columns: one for each test set and metric.
    averages: of all the test sets, the main one first. Empty with one test set.
    groups: one for each `by` column, test set, value and metric.
    report: the results behind it. In a test set, `utterances[i]` is the same utterance in each.
    notes: what a reader should know, with the report's own notes first.
    locale_averages, dataset_averages: of each locale's data sets, and each data set's locales,
        where there are several of both.
    """

    systems: list[str]
    columns: list[Column]
    averages: list[Column]
    groups: list[Column]
    method: Method
    report: Report
    notes: list[str]
    locale_averages: list[Column] = field(default_factory=list)
    dataset_averages: list[Column] = field(default_factory=list)

    @property
    def locales(self) -> list[str]:
        """The tags of the locales, in the order of the columns."""
        return list(dict.fromkeys(str(column.locale) for column in self.columns))

    @property
    def datasets(self) -> list[str]:
        """The names of the data sets, sorted. Empty if the input has none."""
        return sorted({column.dataset for column in self.columns if column.dataset})

    @property
    def test_sets(self) -> list[str]:
        """The label of each test set, such as "fleurs/ca"."""
        return list(dict.fromkeys(column.test_set for column in self.columns))

    @property
    def average(self) -> Column | None:
        """The mean over the locales of their main rates, each the mean over its data sets."""
        return next((column for column in self.averages if column.main), None)

    @property
    def leading(self) -> Column | None:
        """The column that ranks the systems: the only test set's main one, or else `average`."""
        return self.column() if len(self.test_sets) == 1 else self.average

    def column(
        self, locale: str | None = None, metric: str | None = None, dataset: str | None = None
    ) -> Column:
        """Returns one test set's column, or the mean where a locale or data set has several.

        locale, dataset: which test set. Each may be left out where the other is enough.
        metric: by default, the main one.

        Raises `SettingsError` for a name that is unknown, or if too little is named.
        """
        if locale is not None and locale not in self.locales:
            raise SettingsError(unknown("locale", locale, self.locales))
        if dataset is not None and dataset not in self.datasets:
            raise SettingsError(unknown("data set", dataset, self.datasets))
        if locale is None and dataset is None and len(self.locales) > 1:
            raise SettingsError(f"name a locale: {', '.join(self.locales)}.")
        own = [
            column
            for column in self.columns
            if locale in (None, column.locale) and dataset in (None, column.dataset)
        ]
        test_sets = {column.test_set for column in own}
        if len(test_sets) > 1:
            own = [mean for mean in self._means() if mean.averaged.keys() == test_sets]
        if not own:
            raise SettingsError(f"no system has results for all of {label_of(dataset, locale)}.")
        if metric is None:
            return next(column for column in own if column.main)
        found = {column.metric: column for column in own}
        if metric not in found:
            raise SettingsError(unknown("metric", metric, found))
        return found[metric]

    def all_columns(self) -> list[Column]:
        """Returns the averages, the test sets' columns, and the groups'."""
        return [*self._means(), *self.columns, *self.groups]

    def cells(self) -> Iterator[Cell]:
        """Yields every cell of `all_columns`."""
        for column in self.all_columns():
            yield from column.cells.values()

    def _means(self) -> list[Column]:
        return [*self.averages, *self.dataset_averages, *self.locale_averages]
