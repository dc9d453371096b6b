"""Transcripts as people type them: speech among line numbers, timestamps and speaker labels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise

from polywer.plugin import Segment, Source, Unspoken
from polywer_plugins.readers.common import front_matter
from polywer_plugins.readers.common.label_forms import is_name
from polywer_plugins.readers.common.line_numbers import numbered_lines, without_number
from polywer_plugins.readers.common.speakers import Speakers, mostly_recur
from polywer_plugins.readers.common.timestamps import (
    Stamped,
    bare_stamps,
    has_worded_times,
    unstamped_lines,
    without_worded_times,
)

NumberedLines = Callable[[], Iterable[tuple[int, str]]]

_BLANK = Stamped("")


def speech(source: Source, lines: NumberedLines) -> Iterator[Segment]:
    """A segment for each line, empty ones too, except those that hold only a time or a label."""
    return Prose(source, lines).segments()


class Prose:
    """Learns a file's conventions from all of its lines, and then reads each line by them.

    numbers: lines may start with a number that counts them.
    lists: the format has numbered lists.
    speakers: by line number, those that the format itself names.
    """

    def __init__(
        self,
        source: Source,
        lines: NumberedLines,
        *,
        numbers: bool = True,
        lists: bool = False,
        speakers: Mapping[int, str] | None = None,
    ) -> None:
        self._source, self._written = source, lines
        self._named = speakers or {}
        self._worded = has_worded_times(lines())
        self._numbered: dict[int, int] = {}
        if numbers:
            self._numbered = numbered_lines(source, self._lines(), lists=lists)
        self._bare = bare_stamps(source, (line for _, line in self._lines()))
        opening = [line for _, line in islice(self._lines(), 2 * front_matter.MOST_LINES)]
        self._header = front_matter.header_length(opening)
        self._speakers, names = Speakers(source), _NameLines()
        self._stamps = 0
        stamped = chain((line for _, line in self._stamped()), [_BLANK])
        for place, (line, following) in enumerate(pairwise(stamped)):
            self._stamps += line.count
            if place >= self._header and not front_matter.is_notice(line.text, has_times=False):
                self._speakers.observe(line.text, timed=line.count > 0)
                names.observe(place, line, following)
        self._name_lines = names.places
        if self._name_lines and not source.is_unspoken("labels", Unspoken.LIKELY, "lines"):
            self._name_lines = set()
        self._speakers.decide()
        self._title = self._title_length()

    def segments(self) -> Iterator[Segment]:
        speaker, heading = None, _BLANK
        # Numbers that start again on each page are no ids.
        ids = self._numbered if len(set(self._numbered.values())) == len(self._numbered) else {}
        for place, (number, line) in islice(enumerate(self._stamped()), self._title, None):
            if front_matter.is_notice(line.text, has_times=self._stamps > 0):
                continue
            is_timed = line.start is not None
            key = str(ids[place]) if place in ids else None
            speaker = line.speaker or self._named.get(number, speaker)
            for label, text in self._turns(place, line):
                speaker = label or speaker
                if text.strip():
                    timing, heading = line if is_timed else heading, _BLANK
                    yield Segment(text, key, timing.start, timing.end, speaker, line=number)
                elif is_timed:
                    heading = line
                elif not label:
                    yield Segment(text, speaker=speaker, line=number)
        self._speakers.report()
        if self._stamps:
            self._source.details["timestamps"] = self._stamps

    def _lines(self) -> Iterable[tuple[int, str]]:
        lines = without_worded_times(self._written()) if self._worded else self._written()
        if not self._numbered:
            return lines
        return (
            (number, without_number(line) if place in self._numbered else line)
            for place, (number, line) in enumerate(lines)
        )

    def _stamped(self) -> Iterator[tuple[int, Stamped]]:
        return unstamped_lines(self._lines(), self._bare)

    def _turns(self, place: int, line: Stamped) -> list[tuple[str | None, str]]:
        if place in self._name_lines:
            self._speakers.removed(line.text.strip())
            return [(line.text.strip(), "")]
        if place < self._header:
            return [(None, line.text)]
        turns = self._speakers.turns(line.text)
        return [(None, line.as_speech)] if line.as_speech and not turns[0][0] else turns

    def _title_length(self) -> int:
        """How many lines to pass over: the header, and those above the first time or label."""
        numbered = list(islice(self._stamped(), 3 * front_matter.MOST_LINES))
        opening = [line for _, line in numbered]
        marked = (
            place
            for place, (number, line) in islice(enumerate(numbered), self._header, None)
            if line.start is not None
            or number in self._named
            or place in self._name_lines
            or self._speakers.heads(line.text)
        )
        length = next(marked, self._header)
        texts = [line.text.strip() for line in opening[:length]]
        notices = [front_matter.is_notice(text, has_times=self._stamps > 0) for text in texts]
        above = [text for text, notice in zip(texts, notices, strict=True) if text and not notice]
        if not 0 < len(above) <= front_matter.MOST_LINES:
            return 0
        likelihood = Unspoken.LIKELY if notices[-1] else front_matter.likelihood(above)
        while length < len(opening) and opening[length] == _BLANK:
            length += 1
        has_more = length < len(opening)
        return length if has_more and self._source.is_unspoken("titles", likelihood) else 0


class _NameLines:
    """Finds names that stand on a line of their own, without a colon.

    They do so above nearly every block of words, or above nearly every lone timestamp.
    """

    def __init__(self) -> None:
        self._above_words: dict[int, str] = {}
        self._above_times: dict[int, str] = {}
        self._blocks = self._times = 0
        self._at_start, self._below_time = True, False

    def observe(self, place: int, line: Stamped, following: Stamped) -> None:
        text, below = line.text.strip(), following.text.strip()
        if text and (self._at_start or line.start is not None):
            self._blocks += 1
            if below and following.start is None and _is_lone_name(text):
                self._above_words[place] = text
        if not below and following.start is not None:
            self._times += 1
            if not self._below_time and _is_lone_name(text):
                self._above_times[place] = text
        self._at_start = not text
        if text or line.start is not None:
            self._below_time = not text

    @property
    def places(self) -> set[int]:
        names = Counter(self._above_words.values())
        # One block may be a title.
        if names.total() >= max(3, 0.9 * (self._blocks - 1)) and len(names) < names.total():
            return set(self._above_words)
        # In a script without case, any short caption looks like a name, so these must recur more.
        names = Counter(self._above_times.values())
        if names.total() >= max(3, 0.9 * self._times) and mostly_recur(names):
            return set(self._above_times)
        return set()


def _is_lone_name(text: str) -> bool:
    return 0 < len(text) < 60 and text[-1].isalnum() and ":" not in text and is_name(text)
