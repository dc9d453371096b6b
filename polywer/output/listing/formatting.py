"""Numbers in words, for the listing and the HTML report."""

from math import isfinite

from polywer.values.figures import written


def rated(rate: float | None, unit: str) -> str:
    return written(rate, unit) if rate is not None and isfinite(rate) else "undefined"


def clock(seconds: float) -> str:
    """Such as 2:05.3, or 1:02:05.3."""
    minutes, tenths = divmod(round(abs(seconds) * 10), 600)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    sign = "-" if seconds < 0 else ""
    return f"{sign}{start}:{tenths / 10:04.1f}"


def time_span(start: float | None, end: float | None) -> str:
    """Such as "2:05.3 to 6:40.0". Empty without a start."""
    if start is None:
        return ""
    return f"from {clock(start)}" if end is None else f"{clock(start)} to {clock(end)}"
