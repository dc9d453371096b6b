"""Tells the numbers and letters that count a transcript's lines from those that were spoken."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from polywer.plugin import Source, Unspoken

_HAN_DIGITS = "一二三四五六七八九"
_HAN_TENS = ["", "十", *(f"{digit}十" for digit in _HAN_DIGITS[1:])]
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = [tens + units for tens in ("", "x", "xx", "xxx") for units in _ROMAN_UNITS][1:]
# What lists are counted with, besides digits. Some alphabets leave out letters for this.
_SEQUENCES: list[Sequence[str]] = [
    [tens + units for tens in _HAN_TENS for units in ["", *_HAN_DIGITS]][1:],
    _ROMAN,
    [numeral.upper() for numeral in _ROMAN],
    "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
    "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ",
    "abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абвгдежзиклмнопрстуф",
    "АБВГДЕЖЗИКЛМНОПРСТУФ",
    "αβγδε",
    "אבגדהוזחטי",
    "أبجدهوزحطي",
    "कखगघङचछजझञ",
    "กขคงจฉชซฌญ",
    "가나다라마바사아자차카타파하",
    "アイウエオカキクケコ",
    "甲乙丙丁戊己庚辛壬癸",
]
_MARK = re.compile(
    r"\s*(?:[\[(（【<#]\s?(?P<bracketed>\d{1,7})\s?[\])）】>]?[.:]?(?![\d:.,]\d?\S)"
    r"|(?P<outline>\d\d?(?:\.\d\d?){1,5})(?:[.)）、]?(?:\s|$)|[)）、]|(?=[^\W\0-\x7f]))"
    r"|(?P<dotted>\d{1,7})(?:[)）、．：]|[.:](?!\d)|\s?[-–—|]\s)"
    r"|(?P<circled>[①-⑳])"
    r"|(?P<bare>\d{1,7})(?:\s|$)"
    # "一、二、三" is somebody counting.
    r"|[(（]?(?P<lettered>[^\W\d_]|[ivxIVX]{2,7}|[一二三四五六七八九十]{2,3})"
    r"(?:[)）．]|\.\s|、(?![一二三四五六七八九十]+(?:[、，。]|$))))\s*"
)

# The values of one kind of mark, by the index of their line.
Series = dict[int, int]


def list_marks(source: Source, lines: Iterable[str], *, has_lists: bool) -> list[Series]:
    """The series of marks that are to be left out. A list within a list makes a second one.

    has_lists: the format has numbered lists, so a few numbered lines are no surprise.
    """
    styles: dict[str, Series] = {}
    numbers: dict[int, str] = {}
    filled = with_words = 0
    for index, line in enumerate(lines):
        filled += bool(line.strip())
        if found := _MARK.match(line):
            with_words += found.end() < len(line)
            for style, value in _values(found):
                styles.setdefault(style, {})[index] = value
            if number := found["outline"] or found["dotted"] or found["bare"]:
                numbers[index] = number
    outline, outline_likelihood = _outline(numbers, filled)
    if outline:
        rests = {
            style: {n: own[n] for n in own if n not in outline} for style, own in styles.items()
        }
        styles = {style: own for style, own in rests.items() if own} | {"outline": outline}
    ranked = sorted(styles, key=lambda style: -len(styles[style]))
    series = {style: own for style in ranked if (own := _in_series(style, styles[style]))}
    # One letter, or one mark beside a longer series, counts nothing.
    series = {
        style: own
        for style, own in series.items()
        if (style == ranked[0] and style in _MARK.groupindex) or (len(own) > 1 and style != "bare")
    }
    marked = len(set().union(*series.values()))
    if 2 * with_words < marked:
        return []
    likelihoods = {
        style: _likelihood(style, own, marked, filled, has_lists) for style, own in series.items()
    } | {"outline": outline_likelihood}
    return [
        own
        for rank, (style, own) in enumerate(series.items())
        if (likelihood := likelihoods[style]) is not None
        # The main series is the same question that the reader of ids has asked.
        and source.is_unspoken("ids", likelihood, style if rank else "")
    ]


def without_mark(line: str) -> str:
    found = _MARK.match(line)
    return line[found.end() :] if found else line


def _values(found: re.Match[str]) -> list[tuple[str, int]]:
    """Each style that a mark may be in, with its value there: "i" is 1 or 9."""
    style = found.lastgroup or ""
    mark = found[style]
    if style == "outline":
        return []
    if style == "lettered":
        own = (each for each in map(list, _SEQUENCES) if mark in each)
        return [(f"from {each[0]}", each.index(mark) + 1) for each in own]
    return [(style, ord(mark) - ord("①") + 1 if style == "circled" else int(mark))]


def _outline(numbers: dict[int, str], filled: int) -> tuple[Series, Unspoken]:
    """The numbers that run as 1, 1.1, 1.2, 2.1 do, and how likely it is that they were not said."""
    found: dict[int, tuple[int, ...]] = {}
    stays = moves = False
    deep = {index for index, number in numbers.items() if "." in number}
    levels = ((n, tuple(map(int, number.split(".")))) for n, number in numbers.items() if deep)
    for (index, one), (later, other) in pairwise(levels):
        nexts = [one, *((*one[:at], one[at] + 1) for at in range(len(one)))]
        if one != other and any(
            other[: len(n)] == n and {*other[len(n) :]} <= {0, 1} for n in nexts
        ):
            found |= {index: one, later: other}
            stays |= len(one) > 1 and one[:-1] == other[:-1]
            moves |= len(one) != len(other) or len(one) > 2 or (one[0] < other[0] and one[-1] != 9)
    if deep.isdisjoint(found):
        return {}, Unspoken.UNLIKELY
    series = {index: place for place, index in enumerate(found, 1)}
    # Decimals and versions run so too: "1.1 million", "1.2 million".
    first, is_dense = min(found.values()), 2 * len(found) >= filled
    if stays and moves and (is_dense or max(first) <= 1):
        return series, Unspoken.LIKELY
    return series, Unspoken.POSSIBLE if is_dense and first[-1] <= 1 else Unspoken.SLIGHT


def _likelihood(
    style: str, series: Series, marked: int, filled: int, has_lists: bool
) -> Unspoken | None:
    """`marked` and `filled` count the file's lines that have any mark, and any text."""
    is_dense = 2 * marked >= filled
    from_one = min(series.values()) <= 1
    if style == "bare":
        return Unspoken.LIKELY if is_dense and len(series) >= (2 if from_one else 5) else None
    if style not in _MARK.groupindex and not from_one:
        return None  # initials, as in "J. Smith" and "K. Lee"
    if style not in _MARK.groupindex and is_dense and marked < filled:
        return Unspoken.POSSIBLE  # the choices under a question are read aloud with their letters
    if len(series) > 1 and is_dense:
        return Unspoken.LIKELY if from_one or len(series) > 2 else Unspoken.POSSIBLE
    if from_one and (has_lists or (is_dense and style == "bracketed")):
        return Unspoken.PROBABLE
    is_frequent = len(series) > 2 or 10 * len(series) >= filled
    return Unspoken.UNLIKELY if from_one and is_frequent else None


def _in_series(style: str, numbers: Series) -> Series:
    """Keeps the numbers that count up. They may restart on each page, skip some or be shuffled."""
    values = list(numbers.values())
    if len(set(values)) == len(values) and max(values) - min(values) < 1.5 * len(values):
        return numbers
    if style == "dotted" and max(values) < 5 and len(values) > 2 * max(values) > 2:
        return numbers  # speakers, as in "1:" and "2:"
    return {
        index: value
        for at, (index, value) in enumerate(numbers.items())
        if value - 1 in values[max(at - 1, 0) : at] or value + 1 in values[at + 1 : at + 2]
    }
