"""`polywer.list_errors` and `polywer.list_changes`, and what they return."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from polywer.errors import InputError, SettingsError, unknown
from polywer.explanation.json_values import json_value
from polywer.listing import changes, errors
from polywer.listing.changes import ErrorChange, SystemChanges
from polywer.listing.lineup import pair_name
from polywer.listing.model import Error, Suspect, SystemErrors
from polywer.listing.suspects import with_suspects
from polywer.output.export import Data, data_frame, rows_of
from polywer.output.listing import notebook
from polywer.output.listing.changes import change_lines
from polywer.output.listing.data import changes_data, listing_data
from polywer.output.listing.display import listing_lines
from polywer.output.listing.style import Style
from polywer.output.listing.summary import suspect_lines
from polywer.scoring.counterparts import counterpart
from polywer.scoring.results import FORMAT, Result
from polywer.support.collector import collector_paused

TOP = 10
_AT_THE_PROMPT = Style(limit=5)


class _Listed:
    """What both kinds of listing can be turned into."""

    def _lines(self, style: Style) -> Iterator[str]:
        raise NotImplementedError

    def _data(self, table: str | None) -> Data:
        raise NotImplementedError

    def lines(self) -> Iterator[str]:
        """Yields the summary, and the first few entries. `to_text` gives all of them."""
        return self._lines(_AT_THE_PROMPT)

    @collector_paused()
    def to_text(self, **options: Any) -> str:
        """Returns what `polywer errors` prints.

        Args:
            **options: view, context, limit, width and color, as on the command line.
        """
        return "\n".join(self._lines(Style(**options)))

    @collector_paused()
    def to_dict(self) -> dict[str, Any]:
        """Returns what `polywer errors --json` prints."""
        return {"format": FORMAT, **json_value(self)}

    def rows(self, table: str | None = None) -> list[dict[str, Any]]:
        """Returns the flat rows of a `table` that the class names, by default the first.

        Raises `SettingsError` for any other name.
        """
        return rows_of(self._data(table))

    def to_pandas(self, table: str | None = None) -> Any:
        """Returns the `rows` of a `table` as a pandas data frame."""
        return data_frame("pandas", self._data(table))

    def to_polars(self, table: str | None = None) -> Any:
        """Returns the `rows` of a `table` as a Polars data frame."""
        return data_frame("polars", self._data(table))

    def __repr__(self) -> str:
        return "\n".join(self.lines())


@dataclass(frozen=True, repr=False)
class Listing(_Listed):
    """The errors of each result. Iterating gives every `Error`.

    Its tables are "errors", "frequent", "worst", "dropped", "hallucinations", "findings" and
    "suspects".

    Attributes:
        systems: each result's errors, with the most frequent and the worst.
        suspects: the places where nearly all systems agree against the reference.
        top: how many of the `suspects` are printed.
    """

    systems: list[SystemErrors]
    suspects: list[Suspect]
    top: int = field(default=TOP, repr=False, compare=False)

    def __iter__(self) -> Iterator[Error]:
        return (error for system in self.systems for error in system.errors)

    def _lines(self, style: Style) -> Iterator[str]:
        yield from listing_lines(self.systems, style)
        if self.suspects and style.view != "lines":
            yield from suspect_lines(self.systems, self.suspects, self.top, style)

    def _data(self, table: str | None) -> Data:
        return listing_data(self.systems, self.suspects, table or "errors")

    def _repr_html_(self) -> str:
        return notebook.listing_html(self.systems, self.suspects)


@dataclass(frozen=True, repr=False)
class Changes(_Listed):
    """What changed in each result. Iterating gives every `ErrorChange`.

    Its tables are "changes", "terms" and "pairs".

    Attributes:
        systems: what each result fixed and introduced.
    """

    systems: list[SystemChanges]

    def __iter__(self) -> Iterator[ErrorChange]:
        return (change for system in self.systems for change in system.changes)

    def _lines(self, style: Style) -> Iterator[str]:
        return change_lines(self.systems, style)

    def _data(self, table: str | None) -> Data:
        return changes_data(self.systems, table or "changes")

    def _repr_html_(self) -> str:
        return notebook.changes_html(self.systems)


def list_errors(
    results: Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Listing:
    """Lists every error in its original spelling, as `polywer errors` does.

    Args:
        results: a `Result`, a `Report` or a list of results.
        metric: whose unit to align in. The default is each result's main one.
        top: the length of the lists of frequent errors and of the worst pairs.
        sort: the order of the pairs: "input", or the worst first by "rate" or by "errors".
        ids: look only at these pairs. A pair without an id goes by its number, from 1.

    Returns:
        A `Listing`, which prints itself and gives rows and data frames.

    Raises:
        SettingsError: if an argument is unknown or wrong.
        PolywerError: if a result kept only its totals.
    """
    _check_top(top)
    given, wanted = _with_ids(_results_in(results), ids)
    orders = [*errors.ORDERS, *(given[0] if given else ())]
    if sort not in orders:
        raise SettingsError(unknown("order", sort, orders))
    systems = [errors.errors_of(each, metric or each.main, top, sort, wanted) for each in given]
    return Listing(*with_suspects(given, systems), top)


def list_changes(
    results: Result | Iterable[Result],
    against: str | Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Changes:
    """Lists the errors that new results fixed and introduced, as `errors --against` does.

    Args:
        results: the new `Result`, or a `Report` or a list of them.
        against: the old `Result` or `Report`, or the name of one of the systems in `results`.
        metric: whose unit to align in. The default is each result's main one.
        top: the length of the lists of terms and of pairs that moved most.
        sort: the order of the changes: "input", or "errors" for the largest first.
        ids: look only at these pairs. A pair without an id goes by its number, from 1.

    Returns:
        The `Changes`, which print themselves and give rows and data frames.

    Raises:
        RecipeError: unless old and new have the same recipe and references.
        SettingsError: if an argument is unknown or wrong.
    """
    _check_top(top)
    if sort not in changes.ORDERS:
        raise SettingsError(unknown("order of changes", sort, changes.ORDERS))
    given = _results_in(results)
    if isinstance(against, str):
        baselines = [result for result in given if result.system == against]
        if not baselines:
            raise SettingsError(unknown("system", against, {str(each.system) for each in given}))
        given = [result for result in given if result.system != against]
        if not given:
            raise InputError(f"{against} is the only system. Give another to compare it with.")
    else:
        baselines = _results_in(against)
    given, wanted = _with_ids(given, ids)
    systems = []
    for new in given:
        old = counterpart(new, baselines, "the baseline")
        systems.append(changes.changes_of(old, new, metric or new.main, top, sort, wanted))
    return Changes(systems)


def _check_top(top: int) -> None:
    if not isinstance(top, int) or top < 0:
        raise SettingsError(f"top is {top!r}. Give a whole number, 0 or more.")


def _results_in(results: Result | Iterable[Result]) -> list[Result]:
    several = isinstance(results, Iterable) and not isinstance(results, Result)
    given: list[Any] = list(results) if several else [results]
    if not all(isinstance(each, Result) for each in given):
        raise InputError("a listing takes what polywer.score or polywer.score_files returns.")
    return given


def _with_ids(
    results: Sequence[Result], ids: str | Collection[str]
) -> tuple[list[Result], set[str]]:
    """The results that hold any of these pairs, and the ids. Without ids, all results."""
    wanted = {ids} if isinstance(ids, str) else set(map(str, ids))
    if not wanted:
        return list(results), wanted
    names = [{pair_name(pair.id, at) for at, pair in enumerate(each.pairs)} for each in results]
    if unseen := wanted.difference(*names):
        raise InputError(f"no pair has the id {min(unseen)!r}. `polywer normalize` lists them.")
    return [each for each, own in zip(results, names, strict=True) if wanted & own], wanted
