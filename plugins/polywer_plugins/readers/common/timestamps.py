"""Tells a transcript's timestamps from times that were spoken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Literal

from polywer.plugin import Source, Unspoken, seconds
from polywer_plugins.readers.common.label_forms import is_name
from polywer_plugins.readers.common.time_layouts import layout_of, opening_figures, rise

# The long patterns are compiled on first use, as most files have no times.
_compiled = cache(re.compile)

_SHORT = r"\d{1,3}:\d{1,2}(?:[.,]\d{1,3})?"
_LONG = r"\d{1,3}:\d{1,2}:\d{1,2}(?:[.,:;]\d{1,7})?"
_FRAMES = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"
_MILLISECONDS = r"\d{1,3}:\d\d:\d\d\.\d{3}"
_CLOCK = rf"(?:{_LONG}|{_SHORT})"
_TO = r"\s{0,3}(?:-->|->|→|[-–—~])\s{0,3}"
_SPAN = rf"{_CLOCK}(?:{_TO}{_CLOCK})?"
_SECONDS = r"\d{1,6}\.\d{1,6}"

# Nobody writes speech in these ways, so they are timestamps wherever they stand.
_STAMP = (
    rf"\[ ?{_SPAN} ?\]|【{_SPAN}】|[(（]{_LONG}(?:{_TO}{_CLOCK})?[)）]|[<{{]{_LONG}[>}}]"
    rf"|#{_LONG}-\d#|\[ ?{_SECONDS}s?{_TO}{_SECONDS}s? ?\]|\[{_SECONDS}s\]|<\|{_SECONDS}\|>"
    rf"|^{_CLOCK} ?--> ?{_CLOCK}|^{_SECONDS}\t{_SECONDS}(?=\t)"
    rf"|^{_SECONDS}s{_TO}{_SECONDS}s(?=:)|^{_SECONDS}s? ?--> ?{_SECONDS}s?"
    rf"|^{_SECONDS}s ?-> ?{_SECONDS}s"
    rf"|^{_FRAMES}{_TO}{_FRAMES}|^{_MILLISECONDS},{_MILLISECONDS}"
)
# A bare time could be a spoken one: "10:30 suits me", "Alice (10:30): hello", "Alice  10:30".
_BARE_CLOCK = rf"\({_SPAN}\)|{_SPAN}"
_BARE_SECONDS = rf"{_SECONDS}(?:{_TO}{_SECONDS}s?(?=:)| ?-> ?{_SECONDS}s?)"
_BARE_FIRST = rf"\s*(?P<stamp>{_BARE_CLOCK}|{_BARE_SECONDS})(?:\s+[-–—|](?=\s)|:(?!\d))?(?:\s+|$)"
_BARE_AFTER_NAME = (
    rf"\s*\[?(?P<name>[^\W\d_][^:：]{{0,59}}?)\]?(?:[:：]\s*|\s+(?:[-–—|]\s+)?)"
    rf"(?P<stamp>{_BARE_CLOCK})(?: ?[AP]M)?"
    r"(?:\s*[:：](?!\d)|\s*$|(?<=\))|(?<=:\d\d:\d\d)\s)"
)
# Zoom's saved captions, in which a name is whatever its owner typed.
_CAPTION_HEADING = rf"\s*\[(?P<name>.{{1,80}})\] (?P<stamp>{_LONG})\s*"
_BARE_LAST = rf"(?<![\d:])(?P<stamp>{_BARE_CLOCK})\s*$"
_NUMBER = re.compile(rf"\d+:\d+:\d+(?:[.,]\d+)?|{_SHORT}|{_SECONDS}")
_HINT = re.compile(r"\d[:;.]\d")
# Copied from YouTube, a time is followed by its wording for screen readers.
_TIME_IN_WORDS = re.compile(
    r"(?:(?P<h>\d+) hours?(?:, )?)?(?:(?P<m>\d+) minutes?(?:, )?)?(?:(?P<s>\d+) seconds?)?"
)
_MINUTES_AND_SECONDS = re.compile(r"\d{1,3}(?::\d\d){1,2}")
_SAMPLED_LINES = 60


# Where on their lines a file's bare times are timestamps, or their layout. None if they are speech.
Place = Literal["first", "last"] | re.Pattern[str] | None


@dataclass(slots=True)
class Line:
    """A line of a transcript, with its timestamps split off.

    stamps: how many timestamps it had.
    bare: the time as written, if it could have been speech.
    unlabelled: the text if the words before the timestamp turn out not to be a speaker's name.
    """

    text: str
    number: int = 0
    start: float | None = None
    end: float | None = None
    stamps: int = 0
    bare: str | None = None
    unlabelled: str | None = None
    speaker: str | None = None


def split_stamps(text: str, number: int = 0) -> Line:
    """Splits off the timestamps that cannot be speech."""
    found = list(_compiled(_STAMP).finditer(text)) if _HINT.search(text) else None
    if not found:
        return Line(text, number)
    before, after = text[: found[0].start()].strip(), text[found[0].end() :]
    after = " ".join((re.sub(_STAMP, " ", after) if len(found) > 1 else after).split())
    line = Line(f"{before} {after}".strip(), number, stamps=len(found))
    if not before:
        line.text = after.removeprefix(":").removeprefix("- ").strip()
    elif not before.endswith((":", "：")):
        if before[-1] == "." or not is_name(before):
            return line
        has_colon = after[:1] in ("", ":", "：")
        line.unlabelled = line.text
        line.text = f"{before}: {after[1:].strip()}" if has_colon else f"[{before}] {after}"
    line.start, line.end = _times(found[0][0])
    return line


def split_bare_time(line: Line, place: Place) -> Line:
    """Splits off a time that may be speech, if the line has one in that place."""
    text, speaker = line.text, None
    if line.stamps or place is None:
        return line
    if isinstance(place, re.Pattern):
        if not (found := place.match(text)):
            return line
        start, end = _times(found["stamp"])
        return Line(text[found.end() :], line.number, start, end, 1, speaker=found["name"])
    if not _HINT.search(text):
        return line
    if place == "last":
        if found := _compiled(_BARE_LAST).search(text[-40:]):
            words = text.removesuffix(found[0]).rstrip()
            return Line(words, line.number, stamps=1, bare=found["stamp"])
        return line
    if found := _compiled(_BARE_FIRST).match(text):
        text = text[found.end() :]
    elif found := _compiled(_CAPTION_HEADING).fullmatch(text):
        text, speaker = "", found["name"]
    elif found := _compiled(_BARE_AFTER_NAME).match(text):
        words = text[found.end() :].strip()
        name = found["name"] if words else found["name"].replace(", ", " ", 1)  # "Ruiz, Ana  0:03"
        if not is_name(name):
            return line
        text = f"{name}: {words}"
    else:
        return line
    start, end = _times(found["stamp"])
    return Line(text, line.number, start, end, stamps=1, bare=found["stamp"], speaker=speaker)


def with_names_checked(lines: Iterable[Line]) -> Iterator[Line]:
    """In "Ana [0:05]", the word is a name only if the next words have no time of their own."""
    held: list[Line] = []  # such a line, and the blank ones after it
    for line in chain(lines, [None]):
        if held and (line is None or line.stamps or line.text.strip()):
            if line is None or line.stamps:
                held[0] = Line(held[0].unlabelled or "", held[0].number, stamps=held[0].stamps)
            yield from held
            held = []
        if line and (held or (line.unlabelled and line.text.endswith(": "))):
            held.append(line)
        elif line:
            yield line


def has_worded_times(lines: Iterable[tuple[int, str]]) -> bool:
    """Whether most opening timestamps are repeated in words, as in "0:05 5 seconds"."""
    opening = list(islice(lines, _SAMPLED_LINES))
    times = sum(_MINUTES_AND_SECONDS.match(line) is not None for _, line in opening)
    return 2 * len(set(opening).difference(without_worded_times(opening))) > times


def without_worded_times(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Drops "1 minute, 6 seconds" right after 1:06, on the same line or the next."""
    above = None
    for number, line in lines:
        clock = _MINUTES_AND_SECONDS.match(line)
        time, start = (seconds(clock[0]), clock.end()) if clock else (above, 0)
        above = time if clock and start == len(line.rstrip()) else None
        worded = _TIME_IN_WORDS.match(line, start) if time is not None else None
        if worded and worded[0] and seconds("{h}:{m}:{s}".format(**worded.groupdict(0))) == time:
            if words := f"{line[:start]} {line[worded.end() :]}".strip():
                yield number, words
        else:
            yield number, line


def _times(stamp: str) -> tuple[float | None, float | None]:
    start, end, *_ = *map(seconds, _NUMBER.findall(stamp.replace(";", ":"))), None, None
    return start, end


def place_of_bare_times(source: Source, lines: Iterable[tuple[Line, Line]]) -> Place:
    """Where the file's bare times are timestamps. They must rise as a clock does.

    lines: each as it is written, and as it reads if its times come first.
    """
    firsts: list[Line] = []
    lasts: list[str] = []
    openings: list[str] = []
    with_words = 0
    for written, line in lines:
        words = line.text.strip()
        with_words += bool(words) and not (line.bare and words.endswith(":"))
        opening = None if written.stamps else opening_figures(written.text)
        if opening and len(opening) > len(line.bare or ""):
            openings.append(opening)
        if line.bare:
            firsts.append(line)
        elif ":" in words and (last := split_bare_time(written, "last").bare):
            lasts.append(last)
    if 2 * len(openings) > len(firsts) and (layout := layout_of(openings, with_words)):
        return layout[0] if source.is_unspoken("times", layout[1]) else None
    place: Place = "first" if len(firsts) >= len(lasts) else "last"
    if place == "first":
        likelihood = _likelihood_at_start(firsts, with_words)
    else:
        likelihood = _likelihood_at_end(lasts, with_words)
    return place if likelihood is not None and source.is_unspoken("times", likelihood) else None


def _likelihood_at_start(stamps: Sequence[Line], with_words: int) -> Unspoken | None:
    """`with_words` is the number of the file's lines that hold speech."""
    count = len(stamps)
    if not rise([stamp.start or 0.0 for stamp in stamps]) or 2 * with_words < count:
        return None
    alone = sum(not stamp.text.strip() or stamp.text.strip().endswith(":") for stamp in stamps)
    written = stamps[0].bare or ""
    from_the_start, has_seconds = (stamps[0].start or 0.0) < 60, written.count(":") > 1
    if alone < count and 20 * count < with_words:
        return None
    if count == 1:
        if from_the_start and (has_seconds or alone):
            return Unspoken.LIKELY
        return Unspoken.PROBABLE if has_seconds and alone else None
    if from_the_start or has_seconds or written.startswith("(") or alone == count >= 3:
        return Unspoken.LIKELY
    return Unspoken.POSSIBLE if count >= 3 and 2 * count >= with_words else Unspoken.UNLIKELY


def _likelihood_at_end(stamps: Sequence[str], with_words: int) -> Unspoken | None:
    times = [seconds(found[0]) or 0.0 for stamp in stamps if (found := _NUMBER.search(stamp))]
    if len(times) < 2 or 3 * len(times) < with_words or not rise(times):
        return None
    if times[0] < 60 or stamps[0].count(":") > 1 or stamps[0].startswith("("):
        return Unspoken.PROBABLE
    return Unspoken.UNLIKELY
