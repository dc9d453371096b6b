"""Transcripts as people type them: lines of speech among timestamps and speaker labels."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common.leftovers import Leftovers
from polywer_plugins.readers.common.speakers import Speakers, is_name, mostly_recur
from polywer_plugins.readers.common.timestamps import (
    Stamped,
    has_bare_stamps,
    has_worded_times,
    unstamp,
    without_worded_times,
)

NumberedLines = Callable[[], Iterable[tuple[int, str]]]

# What Otter and Teams add to the transcripts that they export.
_NOTICE = re.compile(
    r"Transcribed by https://otter\.ai|(.{1,60}) (?:started|stopped) transcription"
)
_BLANK = Stamped("")


def speech(source: Source, lines: NumberedLines) -> Iterator[Segment]:
    """A segment for each line, empty ones too, except those that hold only a time or a label."""
    if has_worded_times(lines()):
        return _Prose(source, lambda: without_worded_times(lines())).segments()
    return _Prose(source, lines).segments()


class _Prose:
    """Learns a file's conventions from all of its lines, and then reads each line by them."""

    def __init__(self, source: Source, lines: NumberedLines) -> None:
        self._source, self._lines = source, lines
        self._bare = has_bare_stamps(line for _, line in lines())
        self._speakers, names = Speakers(source), _NameLines()
        stamped = ((number, unstamp(line, bare=self._bare)) for number, line in lines())
        self._stamps = self._opening_stamps = 0
        for (number, line), (_, following) in pairwise(chain(stamped, [(0, _BLANK)])):
            self._stamps += line.count
            self._opening_stamps += line.start is not None
            self._speakers.observe(line.text, timed=line.count > 0)
            names.observe(number, line, following)
        self._name_lines = set() if source.keeps_labels else names.numbers

    def segments(self) -> Iterator[Segment]:
        leftovers = Leftovers(self._source)
        speaker, heading = None, _BLANK
        for number, line in self._lines():
            if self._bare and _is_notice(line):
                self._source.note(f"{line.strip()!r} was not scored.")
                continue
            stamped = unstamp(line, bare=self._bare)
            label, text = self._split(number, stamped)
            speaker = label or speaker
            is_timed = stamped.start is not None
            leftovers.observe(number, text, marked=bool(label) or is_timed)
            if text.strip():
                timing, heading = stamped if is_timed else heading, _BLANK
                yield Segment(text, None, timing.start, timing.end, speaker, line=number)
            elif is_timed:
                heading = stamped
            elif not label:
                yield Segment(text, speaker=speaker, line=number)
        self._speakers.report()
        leftovers.report()
        self._report_stamps()

    def _split(self, number: int, line: Stamped) -> tuple[str | None, str]:
        if number in self._name_lines:
            self._speakers.removed(line.text.strip())
            return line.text.strip(), ""
        label, text = self._speakers.split(line.text)
        return label, text if label else line.as_speech or text

    def _report_stamps(self) -> None:
        if not self._stamps:
            return
        self._source.details["timestamps"] = self._stamps
        if self._bare or not self._opening_stamps:
            where = "at the starts of lines" if self._bare else "in brackets"
            self._source.note(
                f"the times {where} were taken as timestamps, and not scored. If they were "
                "spoken, give --input-format verbatim."
            )


def _is_notice(line: str) -> bool:
    notice = _NOTICE.fullmatch(line.strip())
    return notice is not None and (not notice[1] or is_name(notice[1].replace(",", "")))


class _NameLines:
    """Finds names that stand on a line of their own, without a colon.

    They do so above nearly every block of words, or above nearly every lone timestamp.
    """

    def __init__(self) -> None:
        self._above_words: dict[int, str] = {}
        self._above_times: dict[int, str] = {}
        self._blocks = self._times = 0
        self._at_start, self._below_time = True, False

    def observe(self, number: int, line: Stamped, following: Stamped) -> None:
        text, below = line.text.strip(), following.text.strip()
        if text and (self._at_start or line.start is not None):
            self._blocks += 1
            if below and following.start is None and _is_lone_name(text):
                self._above_words[number] = text
        if not below and following.start is not None:
            self._times += 1
            if not self._below_time and _is_lone_name(text):
                self._above_times[number] = text
        self._at_start = not text
        if text or line.start is not None:
            self._below_time = not text

    @property
    def numbers(self) -> set[int]:
        names = Counter(self._above_words.values())
        if names.total() >= max(3, 0.9 * self._blocks) and len(names) < names.total():
            return set(self._above_words)
        # In a script without case, any short caption looks like a name, so these must recur more.
        names = Counter(self._above_times.values())
        if names.total() >= max(3, 0.9 * self._times) and mostly_recur(names):
            return set(self._above_times)
        return set()


def _is_lone_name(text: str) -> bool:
    return 0 < len(text) < 60 and text[-1].isalnum() and ":" not in text and is_name(text)
