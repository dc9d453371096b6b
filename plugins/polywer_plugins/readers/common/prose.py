"""Transcripts as people type them: speech among line numbers, timestamps and speaker labels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise

from polywer.plugin import Segment, Source, Unspoken
from polywer_plugins.readers.common import front_matter, timestamps
from polywer_plugins.readers.common.label_forms import is_lone_name
from polywer_plugins.readers.common.list_marks import Series, list_marks, without_mark
from polywer_plugins.readers.common.speakers import Speakers, Turn, mostly_recur
from polywer_plugins.readers.common.timestamps import Line

# Gives a file's lines with their numbers, each time that it is called.
NumberedLines = Callable[[], Iterable[tuple[int, str]]]
_Lines = Callable[[], Iterable[Line]]

_BLANK = Line("")
_MOST_LINES_KEPT = 100_000


class Prose:
    """Learns a file's conventions from all of its lines, and then reads each line by them.

    marks: lines may start with a number or a letter that counts them.
    has_lists: the format has numbered lists.
    speakers: by line number, those that the format itself names.
    """

    def __init__(
        self,
        source: Source,
        lines: NumberedLines,
        *,
        marks: bool = True,
        has_lists: bool = False,
        speakers: Mapping[int, str] | None = None,
    ) -> None:
        self._source, self._named = source, speakers or {}
        has_worded_times = timestamps.has_worded_times(lines())
        is_document = source.options.says_unspoken("titles") is not False
        blanked = front_matter.furniture(source, lines()) if is_document else set()

        def written() -> Iterable[tuple[int, str]]:
            own = lines()
            if blanked:
                own = ((n, "" if at in blanked else text) for at, (n, text) in enumerate(own))
            return timestamps.without_worded_times(own) if has_worded_times else own

        texts = (text for _, text in written())
        series = list_marks(source, texts, has_lists=has_lists) if marks else []
        # Marks that start again, on each page or in each list, are no ids.
        are_ids = len(series) == 1 and len(set(series[0].values())) == len(series[0])
        self._ids: Series = series[0] if are_ids else {}
        marked = set().union(*series)

        def unmarked() -> Iterator[tuple[int, str]]:
            for index, (number, text) in enumerate(written()):
                yield number, without_mark(text) if index in marked else text

        opening = [text for _, text in islice(unmarked(), 2 * front_matter.MOST_LINES)]
        self._header = front_matter.header_length(opening)
        self._lines = _without_timestamps(source, unmarked)
        self._stamps = sum(line.stamps for line in self._lines())
        self._speakers = Speakers(source)
        self._name_lines = self._find_speakers()
        self._title = self._title_length(are_paragraphs=has_lists)

    def segments(self) -> Iterator[Segment]:
        """A segment for each turn of each line. An empty line gives one; a lone label does not."""
        speaker = None
        above = _BLANK  # a time on a line of its own serves the next words
        for index, line in islice(enumerate(self._lines()), self._title, None):
            if front_matter.is_notice(line.text, has_times=self._stamps > 0):
                continue
            is_timed = line.start is not None
            key = str(self._ids[index]) if index in self._ids else None
            speaker = line.speaker or self._named.get(line.number, speaker)
            for label, text in self._turns(index, line):
                speaker = label or speaker
                if text.strip():
                    timing, above = line if is_timed else above, _BLANK
                    yield Segment(text, key, timing.start, timing.end, speaker, line=line.number)
                elif is_timed:
                    above = line
                elif not label:
                    yield Segment(text, speaker=speaker, line=line.number)
        self._speakers.report()
        if self._stamps:
            self._source.details["timestamps"] = self._stamps

    def _find_speakers(self) -> set[int]:
        """Shows the lines to `Speakers`, and returns the indices of those that are only a name."""
        names = _NameLines()
        for index, (line, following) in enumerate(pairwise(chain(self._lines(), [_BLANK]))):
            if index >= self._header and not front_matter.is_notice(line.text, has_times=False):
                self._speakers.observe(line.text, timed=line.stamps > 0)
                names.observe(index, line, following)
        indices = names.indices
        if indices and not self._source.is_unspoken("labels", Unspoken.LIKELY, "lines"):
            indices = set()
        self._speakers.decide()
        return indices

    def _turns(self, index: int, line: Line) -> list[Turn]:
        if index in self._name_lines:
            self._speakers.removed += 1
            return [(line.text.strip(), "")]
        if index < self._header:
            return [(None, line.text)]
        turns = self._speakers.turns(line.text)
        return [(None, line.unlabelled)] if line.unlabelled and not turns[0][0] else turns

    def _title_length(self, *, are_paragraphs: bool) -> int:
        """How many lines to pass over: the header, and those above the first time or label."""
        opening = list(islice(self._lines(), 3 * front_matter.MOST_LINES))
        starts_of_speech = (
            index
            for index, line in islice(enumerate(opening), self._header, None)
            if line.start is not None
            or line.speaker
            or line.number in self._named
            or index in self._name_lines
            or self._speakers.opening_label(line.text)
        )
        length, lone = next(starts_of_speech, self._header or None), None
        if length is None:
            texts = [line.text for line in opening]
            lone = front_matter.lone_title(texts, are_paragraphs=are_paragraphs)
            length = int(lone is not None)
        texts = [line.text.strip() for line in opening[:length]]
        notices = [front_matter.is_notice(text, has_times=self._stamps > 0) for text in texts]
        above = [text for text, notice in zip(texts, notices, strict=True) if text and not notice]
        if not 0 < len(above) <= front_matter.MOST_LINES:
            return 0
        likelihood = Unspoken.LIKELY if notices[-1] else front_matter.likelihood(above)
        likelihood = likelihood if lone is None else lone
        while length < len(opening) and not (opening[length].text or opening[length].stamps):
            length += 1
        has_more = length < len(opening)
        return length if has_more and self._source.is_unspoken("titles", likelihood) else 0


def _without_timestamps(source: Source, lines: NumberedLines) -> _Lines:
    stamped = _kept_if_few(lambda: (timestamps.split_stamps(text, n) for n, text in lines()))
    opened = _kept_if_few(lambda: (timestamps.split_bare_time(each, "first") for each in stamped()))
    place = timestamps.place_of_bare_times(source, zip(stamped(), opened(), strict=True))

    def split() -> Iterable[Line]:
        if place == "first":
            return opened()
        return (timestamps.split_bare_time(line, place) for line in stamped())

    return _kept_if_few(lambda: timestamps.with_names_checked(split()))


def _kept_if_few(lines: _Lines) -> _Lines:
    """Parses the lines once, unless the file is too long to hold."""
    kept = list(islice(lines(), _MOST_LINES_KEPT))
    return lines if len(kept) == _MOST_LINES_KEPT else lambda: kept


class _NameLines:
    """Finds names that stand on a line of their own, without a colon.

    They do so above nearly every block of words, or above nearly every lone timestamp.
    """

    def __init__(self) -> None:
        self._above_words: dict[int, str] = {}
        self._above_times: dict[int, str] = {}
        self._blocks = self._times = 0
        self._at_start, self._below_time = True, False

    def observe(self, index: int, line: Line, following: Line) -> None:
        text, below = line.text.strip(), following.text.strip()
        if text and (self._at_start or line.start is not None):
            self._blocks += 1
            if below and following.start is None and is_lone_name(text):
                self._above_words[index] = text
        if not below and following.start is not None:
            self._times += 1
            if not self._below_time and is_lone_name(text):
                self._above_times[index] = text
        self._at_start = not text
        if text or line.start is not None:
            self._below_time = not text

    @property
    def indices(self) -> set[int]:
        names = Counter(self._above_words.values())
        # One block may be a title.
        if names.total() >= max(3, 0.9 * (self._blocks - 1)) and len(names) < names.total():
            return set(self._above_words)
        # In a script without case, any short caption looks like a name, so these must recur more.
        names = Counter(self._above_times.values())
        if names.total() >= max(3, 0.9 * self._times) and mostly_recur(names):
            return set(self._above_times)
        return set()
