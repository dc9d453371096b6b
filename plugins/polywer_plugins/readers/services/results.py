"""Picks the finished results out of a file's messages."""

from collections.abc import Callable, Sequence

from polywer_plugins.readers.services.fields import Json, WrongLayout


class Unfinished(Exception):
    """A response says that the job failed, or is still running."""


def only(responses: Sequence[Json], status: str | None = None) -> Json:
    """The one response of a file. If it has a status, that must be `status`, where given."""
    if len(responses) > 1:
        raise WrongLayout(f"it holds {len(responses):,} responses, and each needs its own file")
    (response,) = responses
    found = response.get("status")
    if status and isinstance(found, str) and found.lower() != status:
        cause = response.get("error") or response.get("error_code")
        raise Unfinished(f"its status is {found!r:.40}" + (f" ({cause!s:.120})" if cause else ""))
    return response


def finals(messages: Sequence[Json], is_final: Callable[[Json], object]) -> list[Json]:
    """The messages of a stream that no later one replaces."""
    found = list(filter(is_final, messages))
    if messages and not found:
        raise Unfinished("it holds only interim results")
    return found
