"""Rates, times and users' text, as the listings and the HTML report write them."""

import re
import unicodedata
from collections.abc import Iterator
from math import isfinite

import regex

from polywer.explanation.original import CLUSTER
from polywer.scoring.scores import Score
from polywer.support.terminal import printable, width
from polywer.values.figures import written

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LEFT_MARK, _RIGHT_MARK = "\u200e", "\u200f"


def written_rate(rate: float | None, unit: str) -> str:
    return written(rate, unit) if rate is not None and isfinite(rate) else "undefined"


def rate_of(score: Score) -> str:
    return written_rate(score.rate, score.rate_unit)


def metric_and_rate(score: Score) -> str:
    """Such as "WER 5.26%"."""
    return f"{score.metric.upper()} {rate_of(score)}"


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


def one_line(text: str) -> str:
    """Composed, since terminals disagree on the width of loose letters such as Hangul's."""
    if text.isascii() and text.isprintable():
        return text
    return printable(unicodedata.normalize("NFC", re.sub(r"[\t\r\n]", " ", text)))


def legible(text: str) -> str:
    """Makes scored characters visible: ␣ for a space at either end, and ◌ under a lone mark."""
    if text != text.strip():
        text = text.replace(" ", "␣")
    return f"◌{text}" if text and unicodedata.category(text[0])[0] == "M" else text


def isolated(text: str) -> str:
    """Keeps a right-to-left text in its own order, and from changing places with its neighbours."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    return f"{_RIGHT_MARK}{text}{_RIGHT_MARK}{_LEFT_MARK}"


def cut_to_width(text: str, room: int) -> Iterator[str]:
    """The text in lines of at most `room` columns, cut between clusters."""
    line, used = "", 0
    for cluster in CLUSTER.findall(text):
        if line and used + width(cluster) > room:
            yield line
            line, used = "", 0
        line, used = line + cluster, used + width(cluster)
    yield line


def clipped(text: str, room: int) -> str:
    """At most `room` columns, ending in an ellipsis if the text was longer."""
    if width(text) <= room:
        return text
    return next(cut_to_width(text[: 8 * max(room, 1)], max(room - 1, 1))) + "…"
