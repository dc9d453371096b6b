"""Timestamps in a layout that no pattern foresees, as every script prints them in its own way.

The layout is learnt from the file: figures that open line after line, set out alike, and rising.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from polywer.plugin import Unspoken

# Such as 3, 3.25s, 0:03, 0m3s120ms, 10:03 AM and 2024-05-01T10:00:03Z.
_FIGURE = (
    r"(?:\d{4}-\d\d-\d\d[T ])?\d++(?:[.,:;：hms时時分]\d++)*+(?:ms|[s秒Z]| ?[AP]M\b)?+(?![a-z%])"
)
_NAME_COLUMN = r"(?:(?P<name>[^\W\d_][^\t]{0,39})\t)?\s*"
_OPENING = re.compile(
    rf"{_NAME_COLUMN}(?P<stamp>[@(\[<{{]? ?{_FIGURE}(?:[-–—>→~,|()\[\]\s]{{1,6}}{_FIGURE})*"
    r"(?: ?[)\]>}])?)"
)
_WHOLE_NUMBER = re.compile(r"(?<![.,\d])\d{1,9}")
_LONE_NUMBER = re.compile(r"\W*\d+\W*|[\d.,]+[s秒)]?")
_UNLIKE_SPEECH = re.compile(r"[)\]>}]$|^@|\d[:：]\d\d[:：]\d\d|\dm\d|\.\d\d+\s+\d+\.\d\d|\d\t+\d")
_FROM_THE_START = re.compile(r"0 \d{4,}")  # in samples, as in TIMIT


def opening_figures(text: str) -> str | None:
    """The figures that open a line, unless they are just one number."""
    found = _OPENING.match(text)
    return found["stamp"] if found and not _LONE_NUMBER.fullmatch(found["stamp"]) else None


def layout_of(openings: Sequence[str], with_words: int) -> tuple[re.Pattern[str], Unspoken] | None:
    """A pattern for the commonest layout, and how likely it is that its figures are times.

    with_words: the number of the file's lines that hold speech.
    """
    layouts = defaultdict(list)
    for opening in openings:
        layouts[" ".join(re.sub(_FIGURE, "0", opening).split())].append(opening)
    layout, stamps = max(layouts.items(), key=lambda item: len(item[1]))
    count = len(stamps)
    times = [tuple(map(int, _WHOLE_NUMBER.findall(stamp))) for stamp in stamps]
    if 2 * count > len(openings) and rise(times) and times[0] < times[-1]:
        if 2 * sum(_UNLIKE_SPEECH.search(stamp) is not None for stamp in stamps) > count:
            likelihood = Unspoken.LIKELY if 20 * count >= max(60, with_words) else Unspoken.SLIGHT
        elif 2 * count >= with_words:
            has_fractions = count >= 5 and "." in stamps[0]
            likelihood = Unspoken.POSSIBLE if has_fractions else Unspoken.SLIGHT
        else:
            return None
    elif with_words == 1 and _FROM_THE_START.fullmatch(stamps[0]):
        likelihood = Unspoken.SLIGHT
    else:
        return None
    parts = (r"\s*".join(map(re.escape, part.split(" "))) for part in layout.split("0"))
    stamp = _FIGURE.join(parts)
    return re.compile(rf"{_NAME_COLUMN}(?P<stamp>{stamp})(?: ?:|\s*[-–—|,]\s)?\s*"), likelihood


def rise(times: Sequence[float] | Sequence[tuple[int, ...]]) -> bool:
    """Whether at most a tenth of the times go back."""
    back = sum(late < early for early, late in pairwise(times))  # type: ignore[operator]
    return bool(times) and 10 * back <= len(times)
