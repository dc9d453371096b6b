"""Points out what was scored in a typed transcript, though it may not be speech."""

import re
from itertools import pairwise

from polywer.plugin import Source, seconds

_SAMPLE = 200
_LINE_NUMBER = re.compile(r"\s*(\d{1,2})(?:\s|$)")
_FEWEST_NUMBERED = 10
_TIME = re.compile(r"(?<![\d:])\d{1,3}(?::\d\d){1,2}")
_FEWEST_TIMED = 3


class Leftovers:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._texts: list[str] = []
        self._any_marked = False

    def observe(self, number: int, text: str, *, marked: bool) -> None:
        """`text` is what is scored of a line. `marked`: it opened with a timestamp or a label."""
        if marked and self._texts and not self._any_marked:
            self._source.note(
                f"the text before line {number}, where timestamps or speaker labels begin, was "
                "scored as speech. If it is a title, remove it."
            )
        self._any_marked |= marked
        if len(self._texts) < _SAMPLE and text.strip():
            self._texts.append(text)

    def report(self) -> None:
        if self._are_numbered():
            self._source.note(
                "its lines seem to be numbered, and the numbers were scored as speech. If they "
                "were not spoken, remove them."
            )
        if times := self._rising_times():
            self._source.note(
                f"times such as {times[0]} and {times[1]} were scored as speech. If they are "
                "timestamps, put them in square brackets."
            )

    def _are_numbered(self) -> bool:
        """As in a court's transcript, where the count starts again on each page."""
        numbers = [int(found[1]) for text in self._texts if (found := _LINE_NUMBER.match(text))]
        rising = sum(after == before + 1 for before, after in pairwise(numbers))
        return rising >= max(_FEWEST_NUMBERED, len(self._texts) / 2)

    def _rising_times(self) -> list[str]:
        times = [found[0] for text in self._texts if (found := _TIME.search(text))]
        values = [seconds(time) or 0 for time in times]
        many = len(times) >= max(_FEWEST_TIMED, len(self._texts) / 3)
        return times if many and values == sorted(values) and values[0] < values[-1] else []
