"""Transcripts as people type them: lines of speech among timestamps and speaker labels."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common.speakers import Speakers, is_name
from polywer_plugins.readers.common.timestamps import (
    BareStamps,
    Stamped,
    unstamp,
    without_worded_times,
)

NumberedLines = Callable[[], Iterable[tuple[int, str]]]

# What Otter and Teams add to the transcripts that they export.
_NOTICE = re.compile(
    r"Transcribed by https://otter\.ai|(.{1,60}) (?:started|stopped) transcription"
)
_LINE_NUMBER = re.compile(r"\s*(\d{1,2})(?:\s|$)")
_FEWEST_NUMBERED = 10


def speech(source: Source, lines: NumberedLines) -> Iterator[Segment]:
    """A segment for each line, empty ones too, except those that hold only a time or a label."""
    bare, speakers, names = _conventions(source, lambda: without_worded_times(lines()))
    speaker, heading = None, Stamped("")
    stamps = spoken = 0
    marked = False
    for number, line in without_worded_times(lines()):
        if (
            bare
            and (notice := _NOTICE.fullmatch(line.strip()))
            and (not notice[1] or is_name(notice[1].replace(",", "")))
        ):
            source.note(f"{notice[0]!r} was not scored.")
            continue
        stamped = unstamp(line, bare=bare)
        stamps += stamped.count
        if number in names:
            label: str | None = stamped.text.strip()
            text = ""
            speakers.removed(stamped.text.strip())
        else:
            label, text = speakers.split(stamped.text)
            text = text if label else stamped.as_speech or text
        speaker = label or speaker
        if label or stamped.start is not None:
            if spoken and not marked:
                source.note(
                    f"the text before line {number}, where timestamps or speaker labels begin, "
                    "was scored as speech. If it is a title, remove it."
                )
            marked = True
            if not text.strip():
                heading = stamped if stamped.start is not None else heading
                continue
        if text.strip():
            spoken += 1
            if heading.start is not None:
                stamped, heading = (heading if stamped.start is None else stamped), Stamped("")
        yield Segment(text, None, stamped.start, stamped.end, speaker, line=number)
    speakers.report()
    if _are_numbered(lines):
        source.note(
            "its lines seem to be numbered, and the numbers were scored as speech. If they were "
            "not spoken, remove them."
        )
    if stamps:
        source.details["timestamps"] = stamps
    if bare:
        source.note(
            "the times at the starts of lines were taken as timestamps, and not scored. If they "
            "were spoken, give --input-format verbatim."
        )


def _are_numbered(lines: NumberedLines) -> bool:
    """As in a court's transcript, where the count starts again on each page."""
    opening = [line for _, line in islice(lines(), 200) if line.strip()]
    numbers = [int(found[1]) for line in opening if (found := _LINE_NUMBER.match(line))]
    rising = sum(after == before + 1 for before, after in pairwise(numbers))
    return rising >= max(_FEWEST_NUMBERED, len(opening) / 2)


def _conventions(source: Source, lines: NumberedLines) -> tuple[bool, Speakers, set[int]]:
    clock = BareStamps()
    for _, line in lines():
        clock.observe(unstamp(line, bare=True))
    bare = clock.are_timestamps
    speakers, headings = Speakers(source), _NameLines()
    for (number, line), (_, following) in pairwise(chain(lines(), [(0, "")])):
        stamped = unstamp(line, bare=bare)
        speakers.observe(stamped.text, timed=stamped.count > 0)
        headings.observe(number, stamped, following)
    return bare, speakers, set() if source.keeps_labels else headings.numbers


class _NameLines:
    """Finds names that stand on a line of their own, without a colon, above nearly every block."""

    def __init__(self) -> None:
        self._found: dict[int, str] = {}
        self._blocks = 0
        self._at_start = True

    def observe(self, number: int, line: Stamped, following: str) -> None:
        text = line.text.strip()
        if text and (self._at_start or line.start is not None):
            self._blocks += 1
            above_words = unstamp(following, bare=True)
            if (
                len(text) < 60
                and text[-1].isalnum()
                and ":" not in text
                and is_name(text)
                and above_words.text.strip()
                and above_words.start is None
            ):
                self._found[number] = text
        self._at_start = not text

    @property
    def numbers(self) -> set[int]:
        names = Counter(self._found.values())
        usual = len(self._found) >= max(3, 0.9 * self._blocks) and len(names) < len(self._found)
        return set(self._found) if usual else set()
