"""Times in the fields of caption and annotation files."""

from polywer.plugin import Source, seconds

_LONGEST_SECONDS = 1e10


def time_in(source: Source, value: object, line: int | None, per_second: float = 1) -> float:
    """A number of units or a clock's time, in seconds. Anything else is an `InputError`."""
    found = seconds(value)
    if found is None or abs(found) > _LONGEST_SECONDS * per_second:
        raise source.error(f"{value!r:.40} is not a time. Mend it.", line)
    return found / per_second
