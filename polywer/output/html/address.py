"""Links within the page. templates/script/address.js reads them, and lists the keys."""

from urllib.parse import urlencode

from polywer.scoring.results import Result


def link(**state: object) -> str:
    """The address of a view. A key without a value is left out."""
    given = {key: value for key, value in state.items() if value not in (None, "")}
    return "#" + urlencode(given, errors="replace")


def transcripts_link(result: Result, **filters: object) -> str:
    """The address of one system's transcripts in one test set."""
    return link(view="transcripts", language=result.test_set, system=result.system, **filters)
