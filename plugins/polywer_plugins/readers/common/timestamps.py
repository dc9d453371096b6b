"""Tell a transcript's timestamps from times that were spoken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Literal

from polywer.plugin import Source, Unspoken, seconds
from polywer_plugins.readers.common.label_forms import is_name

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


# Whether a file's unbracketed timestamps start or end its lines. None if it has none.
Bare = Literal["first", "last"] | None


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
    speaker: str | None = None


def unstamped_lines(lines: Iterable[tuple[int, str]], bare: Bare) -> Iterator[tuple[int, Stamped]]:
    """Splits the timestamp off each line.

    Words before a timestamp are a speaker's name only if the next words have no time of their own.
    """
    held: list[tuple[int, Stamped]] = []
    for number, line in lines:
        stamped = unstamp(line, bare)
        if held and not line.strip():
            held.append((number, stamped))
            continue
        if held:
            yield from _released(held, is_name=not stamped.count)
        if stamped.as_speech and stamped.text.endswith(": "):
            held.append((number, stamped))
        else:
            yield number, stamped
    yield from _released(held, is_name=False)


def _released(held: list[tuple[int, Stamped]], *, is_name: bool) -> Iterator[tuple[int, Stamped]]:
    if held and not is_name:
        held[0] = held[0][0], Stamped(held[0][1].as_speech or "", count=held[0][1].count)
    yield from held
    held.clear()


def unstamp(line: str, bare: Bare) -> Stamped:
    if not _HINT.search(line):
        return Stamped(line)
    if stamps := list(re.finditer(_PLAINLY_A_STAMP, line)):
        return _without_plain_stamps(line, stamps[0], len(stamps))
    if bare == "last" and (found := re.search(_BARE_LAST, line[-40:])):
        words = line.removesuffix(found[0]).rstrip()
        return Stamped(words, bare=found["stamp"], count=1)
    if bare == "first" and (found := re.match(_BARE_FIRST, line)):
        return _timed(line[found.end() :], found["stamp"], 1, bare=found["stamp"])
    if bare == "first" and (found := re.fullmatch(_CAPTION_HEADING, line)):
        return replace(_timed("", found["stamp"], 1, bare=found["stamp"]), speaker=found["name"])
    if bare == "first" and (found := re.match(_BARE_AFTER_NAME, line)):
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


def _timed(
    text: str, stamp: str, count: int, bare: str | None = None, as_speech: str | None = None
) -> Stamped:
    start, end, *_ = [*map(seconds, _NUMBER.findall(stamp.replace(";", ":"))), None, None]
    return Stamped(text, start, end, bare, count, as_speech)


def bare_stamps(source: Source, lines: Iterable[str]) -> Bare:
    """Where the file's unbracketed times are timestamps. They must run as a clock does."""
    firsts: list[Stamped] = []
    lasts: list[str] = []
    with_words = 0
    for written in lines:
        line = unstamp(written, "first")
        words = line.text.strip()
        with_words += bool(words) and not (line.bare and words.endswith(":"))
        if line.bare and line.start is not None:
            firsts.append(line)
        elif ":" in written and not line.count and (last := unstamp(written, "last").bare):
            lasts.append(last)
    place: Bare = "first" if len(firsts) >= len(lasts) else "last"
    found = _opening(firsts, with_words) if place == "first" else _closing(lasts, with_words)
    return place if found is not None and source.is_unspoken("times", found) else None


def _opening(stamps: Sequence[Stamped], with_words: int) -> Unspoken | None:
    count = len(stamps)
    if not _rise([stamp.start or 0.0 for stamp in stamps]) or 2 * with_words < count:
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


def _closing(stamps: Sequence[str], with_words: int) -> Unspoken | None:
    times = [seconds(found[0]) or 0.0 for stamp in stamps if (found := _NUMBER.search(stamp))]
    if len(times) < 2 or 3 * len(times) < with_words or not _rise(times):
        return None
    if times[0] < 60 or stamps[0].count(":") > 1 or stamps[0].startswith("("):
        return Unspoken.PROBABLE
    return Unspoken.UNLIKELY


def _rise(times: Sequence[float]) -> bool:
    return bool(times) and 10 * sum(late < early for early, late in pairwise(times)) <= len(times)
