"""`polywer.list_errors`, and the listing that it returns."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from polywer.api.publish import publish
from polywer.listing import finding, model
from polywer.listing.finding import TOP
from polywer.output.listing.display import listing_lines
from polywer.output.listing.style import AT_THE_PROMPT, Style
from polywer.scoring.results import Result
from polywer.support.collector import collector_paused


class Listing(model.Listing):
    """The errors of each result. Iterating gives every `Error`."""

    def lines(self) -> Iterator[str]:
        """The summary, and the first pairs. `to_text` gives all of them."""
        return listing_lines(self, AT_THE_PROMPT)

    @collector_paused()
    def to_text(self, **options: Any) -> str:
        """As `polywer errors` prints it. The options are view, context, limit, width and color."""
        return "\n".join(listing_lines(self, Style(**options)))

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def list_errors(
    results: Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Listing:
    """Every error of a `Result`, a `Report` or a list of results, in its original spelling.

    metric: whose unit to align in. The default is each result's main one.
    top: the length of the lists of frequent errors and of the worst pairs.
    sort: the order of the pairs: "input", or the worst first by "rate" or by "errors".
    ids: look only at these pairs. A pair without an id goes by its number, from 1.
    """
    return publish(Listing, finding.list_errors(results, metric, top=top, sort=sort, ids=ids))
