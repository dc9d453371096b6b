"""`polywer.list_errors` and `polywer.list_changes`, and what they return."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from polywer.api.publish import publish
from polywer.listing import changes, finding, model
from polywer.listing.finding import TOP
from polywer.output.listing import notebook
from polywer.output.listing.changes import change_lines
from polywer.output.listing.display import listing_lines
from polywer.output.listing.rows import Flat, changes_table, listing_table
from polywer.output.listing.style import AT_THE_PROMPT, Style
from polywer.scoring.results import Result
from polywer.support.collector import collector_paused


class _Listed:
    """What both kinds of listing can be turned into."""

    def _lines(self, style: Style) -> Iterator[str]:
        raise NotImplementedError

    def _table(self, table: str | None) -> Flat:
        raise NotImplementedError

    def lines(self) -> Iterator[str]:
        """Yields the summary, and the first few entries. `to_text` gives all of them."""
        return self._lines(AT_THE_PROMPT)

    @collector_paused()
    def to_text(self, **options: Any) -> str:
        """Returns what `polywer errors` prints.

        Args:
            **options: view, context, limit, width and color, as on the command line.
        """
        return "\n".join(self._lines(Style(**options)))

    def rows(self, table: str | None = None) -> list[dict[str, Any]]:
        """Returns the flat rows of a `table` that the class names, by default the first.

        Raises `SettingsError` for any other name.
        """
        return self._table(table).rows()

    def to_pandas(self, table: str | None = None) -> Any:
        """Returns the `rows` of a `table` as a pandas data frame."""
        return self._table(table).frame("pandas")

    def to_polars(self, table: str | None = None) -> Any:
        """Returns the `rows` of a `table` as a Polars data frame."""
        return self._table(table).frame("polars")

    def __repr__(self) -> str:
        return "\n".join(self.lines())


class Listing(_Listed, model.Listing):
    """The errors of each result. Iterating gives every `Error`.

    Its tables are "errors", "frequent", "worst", "dropped", "hallucinations", "findings" and
    "suspects".
    """

    def _lines(self, style: Style) -> Iterator[str]:
        return listing_lines(self, style)

    def _table(self, table: str | None) -> Flat:
        return listing_table(self, table or "errors")

    def _repr_html_(self) -> str:
        return notebook.listing_html(self)


class Changes(_Listed, changes.Changes):
    """What changed in each result. Iterating gives every `Change`.

    Its tables are "changes", "terms" and "pairs".
    """

    def _lines(self, style: Style) -> Iterator[str]:
        return change_lines(self, style)

    def _table(self, table: str | None) -> Flat:
        return changes_table(self, table or "changes")

    def _repr_html_(self) -> str:
        return notebook.changes_html(self)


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
    return publish(Listing, finding.list_errors(results, metric, top=top, sort=sort, ids=ids))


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
    found = changes.list_changes(results, against, metric, top=top, sort=sort, ids=ids)
    return publish(Changes, found)
