"""What SubRip and WebVTT have in common: timed cues of styled text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import itemgetter

from polywer.plugin import Segment, Source, seconds
from polywer_plugins.readers.common.speakers import Speakers

_TIME = r"(\d{1,4}(?::\d{1,2}){1,2})(?:[.,:](\d{1,6}))?"
TIMING = re.compile(rf"\s*{_TIME}\s*(?:-{{1,3}} ?>|[–—]>|→)\s*{_TIME}(?:\s.*)?")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d+[\d:.,]*\s*-+>|\s*\d+:\d\d:\d\d[.,]\d|.*--> *\d+:\d\d")

_CLASSES = r"(?:\.[^\s.<>]+)*"
_VOICE = re.compile(rf"<v{_CLASSES}\s([^<>]+)>", re.IGNORECASE)
_READING = re.compile(rf"<r[tp]{_CLASSES}>.*?(?:</r[tp]>|(?=</ruby>)|$)", re.IGNORECASE)
_WORD_TIME = re.compile(r"<\d+:\d\d(?::\d\d)?[.,]\d+>")
# Only known tags go, so that "x < 5 and y > 3" and "<unk>" stay.
_TAG = re.compile(
    rf"</?(?:[bcisuv]|em|strong|ruby|rb|rt|lang|font|span){_CLASSES}\s*>"
    rf"|<(?:font|span)\s[^<>=]*=[^<>]*>|<lang{_CLASSES}\s[\w-]+>|\{{\\[^{{}}]*\}}|\{{/?[biu]\}}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>|\\[Nh]")
_ENTITY = re.compile(r"&(?:\w{2,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_NEW_SPEAKER = re.compile(r"^(?:>>+|[-–—](?!\s*[\d.,]))\s*")
_HOLD_SECONDS = 0.05


@dataclass
class Cue:
    """`lines` are as written, and may be blank."""

    line: int
    start: float
    end: float
    lines: list[str] = field(default_factory=list)


def timing(source: Source, number: int, line: str) -> Cue | None:
    """The cue that this line starts, if it does."""
    if ":" not in line:
        return None
    if found := TIMING.fullmatch(line):
        start, end = (seconds(f"{found[n]}.{found[n + 1] or 0}") or 0.0 for n in (1, 3))
        return Cue(number, start, end)
    if _BROKEN_TIMING.match(line):
        raise source.error(
            f"the cue's times are broken: {line[:60]!r}. Write them as "
            "00:00:01,000 --> 00:00:02,500.",
            number,
        )
    return None


def speech(source: Source, cues: Sequence[Cue]) -> Iterator[Segment]:
    """A segment for each cue, or for each speaker within it."""
    for cue in cues:
        while cue.lines and not cue.lines[-1]:
            cue.lines.pop()
    if early := next((cue for before, cue in pairwise(cues) if cue.start < before.start), None):
        source.note(f"the times go back at line {early.line}. Cues were read in the file's order.")
    shown = [[_plain(line) for line in cue.lines] for cue in cues]
    repeated = _rolled_over(cues, shown)
    if any(repeated):
        source.details["repeated_lines"] = sum(repeated)
        source.note("these are rolling captions, so each line was read once.")
    fresh = [
        (cue, list(zip(cue.lines, lines, strict=True))[skip:])
        for cue, lines, skip in zip(cues, shown, repeated, strict=True)
    ]
    speakers = Speakers(source, capitals_are_labels=True)
    for _, own in fresh:
        for _, line in own:
            speakers.observe(line)
    speaker = None
    for cue, own in fresh:
        spoken = []
        for written, line in own:
            voice = _VOICE.search(written)
            label, text = (_plain(voice[1]), line) if voice else speakers.split(line)
            speaker = label or speaker
            if text:
                spoken.append((speaker, text))
        for name, run in groupby(spoken, itemgetter(0)):
            text = " ".join(text for _, text in run)
            yield Segment(text, None, cue.start, cue.end, name, line=cue.line)
    speakers.report()


def _plain(line: str) -> str:
    if "<" in line or "{" in line or "\\" in line:
        line = _BREAK.sub(" ", _VOICE.sub(" ", _READING.sub("", line)))
        line = _TAG.sub("", _WORD_TIME.sub("", line))
    if "&" in line:
        from html import unescape

        line = _ENTITY.sub(lambda entity: unescape(entity[0]), line)
    line = line.replace("\u200e", "").replace("\u200f", "")
    return _NEW_SPEAKER.sub("", " ".join(line.split()))


def _rolled_over(cues: Sequence[Cue], shown: Sequence[list[str]]) -> list[int]:
    """How many of each cue's first lines are only left on screen from the cue before.

    People do repeat themselves, so this is zero throughout unless most of the file rolls.
    """
    repeated = [0] * len(cues)
    holds = scrolls = 0
    for index, cue in enumerate(cues[1:], 1):
        old, new = [line for line in shown[index - 1] if line], shown[index]
        # YouTube redraws the finished line in a cue of 10 ms, before it starts the next.
        is_hold = cue.end - cue.start < _HOLD_SECONDS
        filled = [place for place, line in enumerate(new) if line]
        for count in range(min(len(old), len(filled), 4), 0, -1):
            end = filled[count - 1] + 1
            still_typing = any(_WORD_TIME.search(line) for line in cue.lines[:end])
            if old[-count:] != [new[place] for place in filled[:count]] or still_typing:
                continue
            if is_hold or end < len(new):
                repeated[index] = end
                holds += is_hold
                scrolls += count < len(filled)
                break
    rolls = holds > 0 or (scrolls >= 2 and 3 * scrolls >= 2 * (len(cues) - 1))
    return repeated if rolls and 3 * sum(map(bool, repeated)) >= len(cues) - 1 else [0] * len(cues)
