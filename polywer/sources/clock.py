"""Times as files write them."""

import math
import re

_CLOCK = re.compile(r"(?:(\d{1,6}):)?(\d{1,6}):(\d{1,2}(?:\.\d+)?)")


def seconds(value: object) -> float | None:
    """Returns the seconds in a `value` such as 62.5, "62,5" or "00:01:02.500", else None."""
    text = str(value).replace(",", ".")
    if ":" in text and (clock := _CLOCK.fullmatch(text.strip())):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
