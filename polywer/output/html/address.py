"""Links within the page. templates/script/address.js reads them, and lists the keys."""

from functools import lru_cache
from urllib.parse import urlencode

from polywer.scoring.results import Result


def link(**state: str | int | None) -> str:
    """The address of a view. A key without a value is left out."""
    return "#" + "&".join(_field(*each) for each in state.items() if each[1] not in (None, ""))


def transcripts_link(result: Result, **filters: str | int | None) -> str:
    """The address of one system's transcripts in one test set."""
    return link(view="transcripts", language=result.test_set, system=result.system, **filters)


# A page has thousands of links, which repeat the same few fields.
@lru_cache(maxsize=256)
def _field(key: str, value: str | int) -> str:
    return urlencode({key: value}, errors="replace")
