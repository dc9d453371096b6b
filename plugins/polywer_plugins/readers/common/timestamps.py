"""Tell a transcript's timestamps from times that were spoken."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from polywer.plugin import seconds
from polywer_plugins.readers.common.speakers import is_name

# The long patterns are left for `re` to compile on first use, as most files have no times.
_SHORT = r"\d{1,3}:\d{1,2}(?:[.,]\d{1,3})?"
_LONG = r"\d{1,3}:\d{1,2}:\d{1,2}(?:[.,:;]\d{1,7})?"
_FRAMES = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"
_MILLISECONDS = r"\d{1,3}:\d\d:\d\d\.\d{3}"
_CLOCK = rf"(?:{_LONG}|{_SHORT})"
_TO = r"\s{0,3}(?:-->|->|→|[-–—~])\s{0,3}"
_SPAN = rf"{_CLOCK}(?:{_TO}{_CLOCK})?"
_SECONDS = r"\d{1,6}\.\d{1,6}"

# Nobody writes speech in these ways, so they are timestamps wherever they stand.
_PLAINLY_A_STAMP = (
    rf"\[ ?{_SPAN} ?\]|【{_SPAN}】|\({_LONG}(?:{_TO}{_CLOCK})?\)|[<{{]{_LONG}[>}}]|#{_LONG}-\d#"
    rf"|\[ ?{_SECONDS}s?{_TO}{_SECONDS}s? ?\]|\[{_SECONDS}s\]|<\|{_SECONDS}\|>"
    rf"|^{_CLOCK} ?--> ?{_CLOCK}|^{_SECONDS}\t{_SECONDS}(?=\t)"
    rf"|^{_SECONDS}s{_TO}{_SECONDS}s(?=:)|^{_SECONDS}s? ?--> ?{_SECONDS}s?"
    rf"|^{_SECONDS}s ?-> ?{_SECONDS}s"
    rf"|^{_FRAMES}{_TO}{_FRAMES}|^{_MILLISECONDS},{_MILLISECONDS}"
)
# These could be a spoken time: "10:30 suits me", "Alice (10:30): hello", "Alice  10:30".
_BARE_CLOCK = rf"\({_SPAN}\)|{_SPAN}"
_BARE_SECONDS = rf"{_SECONDS}(?:{_TO}{_SECONDS}s?(?=:)| ?-> ?{_SECONDS}s?)"
_BARE_FIRST = rf"\s*(?P<stamp>{_BARE_CLOCK}|{_BARE_SECONDS})(?:\s+[-–—|](?=\s)|:(?!\d))?(?:\s+|$)"
_BARE_AFTER_NAME = (
    rf"\s*\[?(?P<name>[^\W\d_][^:：]{{0,59}}?)\]?(?:[:：]\s*|\s+(?:[-–—|]\s+)?)"
    rf"(?P<stamp>{_BARE_CLOCK})"
    r"(?:\s*[:：](?!\d)|\s*$|(?<=\))|(?<=:\d\d:\d\d)\s)"
)
_NUMBER = re.compile(rf"\d+:\d+:\d+(?:[.,]\d+)?|{_SHORT}|{_SECONDS}")
_HINT = re.compile(r"\d[:;.]\d")
# Copied from YouTube, a time is followed by its wording for screen readers.
_TIME_IN_WORDS = re.compile(
    r"(?:(?P<h>\d+) hours?(?:, )?)?(?:(?P<m>\d+) minutes?(?:, )?)?(?:(?P<s>\d+) seconds?)?"
)
_MINUTES_AND_SECONDS = re.compile(r"\d{1,3}(?::\d\d){1,2}")
_OPENING_LINES = 10
_SAMPLED_LINES = 60


@dataclass(slots=True)
class Stamped:
    """A line without its timestamps.

    bare: the one that could have been speech.
    as_speech: the text without the marks that were put on a name, should that be no label.
    """

    text: str
    start: float | None = None
    end: float | None = None
    bare: str | None = None
    count: int = 0
    as_speech: str | None = None


def unstamp(line: str, *, bare: bool) -> Stamped:
    """`bare` also takes the times that could have been spoken."""
    if not _HINT.search(line):
        return Stamped(line)
    if stamps := list(re.finditer(_PLAINLY_A_STAMP, line)):
        return _without_plain_stamps(line, stamps[0], len(stamps))
    if bare and (found := re.match(_BARE_FIRST, line)):
        return _timed(line[found.end() :], found["stamp"], 1, bare=found["stamp"])
    if bare and (found := re.match(_BARE_AFTER_NAME, line)):
        name, words = found["name"], line[found.end() :].strip()
        name = name if words else name.replace(", ", " ", 1)  # "Ruiz, Ana  0:03"
        if is_name(name):
            return _timed(f"{name}: {words}", found["stamp"], 1, bare=found["stamp"])
    return Stamped(line)


def _without_plain_stamps(line: str, first: re.Match[str], count: int) -> Stamped:
    before, after = line[: first.start()].strip(), line[first.end() :]
    after = " ".join((re.sub(_PLAINLY_A_STAMP, " ", after) if count > 1 else after).split())
    if not before:
        return _timed(after.removeprefix(":").removeprefix("- ").strip(), first[0], count)
    joined = f"{before} {after}".strip()
    if before.endswith((":", "：")):
        return _timed(joined, first[0], count)
    if before[-1] != "." and is_name(before):
        has_colon = after[:1] in ("", ":", "：")
        labelled = f"{before}: {after[1:].strip()}" if has_colon else f"[{before}] {after}"
        return _timed(labelled, first[0], count, as_speech=joined)
    return Stamped(joined, count=count)


def has_worded_times(lines: Iterable[tuple[int, str]]) -> bool:
    """A speaker may say "5 seconds" at 0:05, but not so at most of a file's opening times."""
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


def _timed(
    text: str, stamp: str, count: int, bare: str | None = None, as_speech: str | None = None
) -> Stamped:
    start, end, *_ = [*map(seconds, _NUMBER.findall(stamp.replace(";", ":"))), None, None]
    return Stamped(text, start, end, bare, count, as_speech)


def has_bare_stamps(lines: Iterable[str]) -> bool:
    """Whether a file's unbracketed times are timestamps: they must run as a clock does."""
    first, previous = None, 0.0
    filled = with_words = count = alone = backward = 0
    for line in (unstamp(each, bare=True) for each in lines):
        words = line.text.strip()
        filled += bool(words or line.count)
        if first is None and filled > _OPENING_LINES:
            return False
        heads_a_turn = line.bare is not None and (not words or words.endswith(":"))
        with_words += bool(words) and not heads_a_turn
        if line.bare is not None and line.start is not None:
            first = first or line
            count += 1
            alone += heads_a_turn
            backward += line.start < previous
            previous = line.start
    if first is None or 10 * backward > count or 2 * with_words < count:
        return False
    written = first.bare or ""
    from_the_start, has_seconds = (first.start or 0.0) < 60, written.count(":") > 1
    if count == 1:
        return from_the_start and (has_seconds or alone == 1)
    return from_the_start or has_seconds or written.startswith("(") or alone == count >= 3
