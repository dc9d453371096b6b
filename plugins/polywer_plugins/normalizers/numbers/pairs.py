"""Keeps two numbers from being heard as a third: 5-10 is not 五十, nor 20-5 "twenty five"."""

from __future__ import annotations

import re
from collections.abc import Collection

from polywer.plugin import Either, Loose, Numeral, Wording

from .choices import either, loosely
from .spellers import Spelling

_PAIR = re.compile(r"([1-9][0-9]{0,5}) ?[-–—~〜:/x×] ?([1-9][0-9]{0,5})")
_LONGEST_LINK = 3
_NO_GAPS = str.maketrans("", "", " -\u00a0")


def kept_apart(wording: Wording | None, written: str, number: Spelling) -> Wording | None:
    """The wordings of a text, less those in which its two numbers run together into a third.

    wording: every wording of the text `written`, which may be a range, a score or a fraction.
    number: the speller for a number that stands alone.
    """
    pair = _PAIR.fullmatch(written)
    if wording is None or pair is None or not (links := _links(pair[1], pair[2], number)):
        return wording
    # A time has more words than its two numbers, so its "and" makes no third.
    if ":" not in written:
        wording = _without(wording, links - {""})
    return _with_another_word(wording, pair.groups()) if wording and "" in links else wording


def sound_like_other_digits(first: str, second: str, cardinal: Spelling) -> bool:
    """Whether two dictated groups in a row would be heard as others, as 20 and 5 are as 25."""
    if first[0] == "0" or second[:1] in ("", "0"):
        return False

    def said(number: int | str) -> str:
        return (cardinal.default(str(number)) or "").replace(" ", "")

    is_round = first[-1] == "0"
    if len(first) < len(second) == 3:
        # "Twenty five hundred" is 2500, and "thirteen hundred five" is 1305.
        return said(second).startswith(said(second[0])) if is_round else second[0] == "1"
    if (is_round and len(second) < len(first)) or (len(first) == 1 and second == "10"):
        return True
    if not is_round and second[-1] != "0":
        return False
    # French "soixante douze" is a sum, and "quatre vingt" starts a product, whatever follows it.
    one, other = int(first), int(second)
    return any(said(n).startswith(said(one) + said(other)) for n in (one + other, one * other))


def _links(first: str, second: str, number: Spelling) -> set[str]:
    """What makes a third number if it stands between two, such as "and", or "" for nothing."""
    a, b = int(first), int(second)
    place = 10 ** (len(second) - 1)
    # As in "twenty five", "two hundred" and "two hundred fifty".
    totals = (number.default(str(total)) for total in (a + b, a * b, a * place + b - place))
    rests = _rests(number.every(first), {text.translate(_NO_GAPS) for text in totals if text})
    return {
        rest[:size]
        for rest in rests
        for size in range(min(len(rest), _LONGEST_LINK + 1))
        # A letter that is left over is an ending, as in "deux cents".
        if any(len(left) < 2 for left in _rests(number.every(second), {rest[size:]}))
    }


def _rests(wording: Wording | None, texts: set[str]) -> set[str]:
    """What is left of each text that starts with one of the wordings."""
    if wording is None or not texts:
        return set()
    if isinstance(wording, str):
        start = wording.translate(_NO_GAPS)
        return {text[len(start) :] for text in texts if text.startswith(start)}
    if isinstance(wording, Either):
        return {rest for option in wording.options for rest in _rests(option, texts)}
    if isinstance(wording, tuple):
        for part in wording:
            texts = _rests(part, texts)
        return texts
    return _rests(wording.wording, texts)


def _without(wording: Wording, words: Collection[str]) -> Wording | None:
    """The wordings that have none of these words outside their numbers."""
    if isinstance(wording, str):
        return None if wording.translate(_NO_GAPS) in words else wording
    if isinstance(wording, Numeral):
        return wording
    if isinstance(wording, Loose):
        return loosely(_without(wording.wording, words))
    if isinstance(wording, Either):
        return either([_without(option, words) for option in wording.options])
    parts = [kept for part in wording if (kept := _without(part, words)) is not None]
    return tuple(parts) if len(parts) == len(wording) else None


def _with_another_word(wording: Wording, numbers: Collection[str]) -> Wording | None:
    """The wordings that say more than the bare numbers."""
    if isinstance(wording, str):
        return wording if wording.translate(_NO_GAPS) else None
    if isinstance(wording, Numeral):
        return None if wording.value in numbers else wording
    if isinstance(wording, Loose):
        return loosely(_with_another_word(wording.wording, numbers))
    if isinstance(wording, Either):
        return either([_with_another_word(option, numbers) for option in wording.options])
    options: list[Wording | None] = []
    for place, part in enumerate(wording):
        if (worded := _with_another_word(part, numbers)) is not None:
            options.append((*wording[:place], worded, *wording[place + 1 :]))
    return either(options)
