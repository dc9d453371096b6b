"""Tells the numbers that count a transcript's lines from numbers that were spoken."""

import re
from collections.abc import Iterable

from polywer.plugin import Source, Unspoken

_NUMBER = re.compile(
    r"\s*(?:[\[(（【<#]\s?(?P<bracketed>\d{1,7})\s?[\])）】>]?[.:]?(?![\d:.,]\d?\S)"
    r"|(?P<dotted>\d{1,7})(?:[)）、．：]|[.:](?!\d)|\s?[-–—|]\s)"
    r"|(?P<circled>[①-⑳])"
    r"|(?P<bare>\d{1,7})(?:\s|$))\s*"
)


def numbered_lines(
    source: Source, lines: Iterable[tuple[int, str]], *, lists: bool
) -> dict[int, int]:
    """The opening numbers that are to be left out, by the place of their line, counted from 0.

    lists: the format has numbered lists, so a few numbered lines are no surprise.
    """
    styles: dict[str, dict[int, int]] = {}
    filled = with_words = 0
    for place, (_, line) in enumerate(lines):
        filled += bool(line.strip())
        if (found := _NUMBER.match(line)) and (style := found.lastgroup):
            value = ord(found[style]) - ord("①") + 1 if style == "circled" else int(found[style])
            styles.setdefault(style, {})[place] = value
            with_words += found.end() < len(line)
    style = max(styles, key=lambda name: len(styles[name]), default="")
    series = _in_series(styles.get(style, {}))
    if not series or 2 * with_words < len(series):
        return {}
    is_dense = 2 * len(series) >= filled
    from_the_start = min(series.values()) <= 1
    if style == "bare":
        is_likely = is_dense and len(series) >= (2 if from_the_start else 5)
        likelihood = Unspoken.LIKELY if is_likely else None
    elif len(series) > 1 and is_dense:
        likelihood = Unspoken.LIKELY if from_the_start or len(series) > 2 else Unspoken.POSSIBLE
    elif from_the_start and (lists or (is_dense and style == "bracketed")):
        likelihood = Unspoken.PROBABLE
    else:
        is_telling = from_the_start and (len(series) > 2 or 10 * len(series) >= filled)
        likelihood = Unspoken.UNLIKELY if is_telling else None
    return series if likelihood is not None and source.is_unspoken("ids", likelihood) else {}


def without_number(line: str) -> str:
    found = _NUMBER.match(line)
    return line[found.end() :] if found else line


def _in_series(numbers: dict[int, int]) -> dict[int, int]:
    """Keeps the numbers that count up. They may restart on each page, skip some or be shuffled."""
    values = list(numbers.values())
    if len(set(values)) == len(values) and values and max(values) - min(values) < 1.5 * len(values):
        return numbers
    return {
        place: value
        for index, (place, value) in enumerate(numbers.items())
        if value - 1 in values[max(index - 1, 0) : index]
        or value + 1 in values[index + 1 : index + 2]
    }
