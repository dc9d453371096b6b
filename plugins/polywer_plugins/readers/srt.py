"""SubRip subtitles: a number, two times, and text."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common import cues


def recognize(source: Source) -> Fit:
    before = ""
    for line in source.head[:40]:
        if cues.TIMING.fullmatch(line) and (before.isdecimal() or line.count(",") == 2):
            return Fit.LIKELY
        before = line.strip() or before
    return Fit.NO


def read(source: Source) -> Iterator[Segment]:
    found: list[cues.Cue] = []
    lines: list[str] = []
    last_number: int | None = None
    for number, line in enumerate(source.lines(), 1):
        cue = cues.timing(source, number, line)
        if cue is None:
            lines.append(line)
            continue
        cue_number = _take_number(lines, last_number, is_first=not found)
        if found:
            _refuse_untimed_cue(source, found[-1], last_number)
        elif "".join(lines).strip():
            source.note("the text above the first cue was not scored.")
        last_number, lines = cue_number, cue.lines
        found.append(cue)
    if not found:
        raise cues.none_found(source)
    _refuse_untimed_cue(source, found[-1], last_number)
    return cues.speech(source, found)


def _take_number(lines: list[str], last_number: int | None, *, is_first: bool) -> int | None:
    """Removes the next cue's number from the lines above its times. A spoken number stays."""
    place = len(lines) - 1
    while place >= 0 and not lines[place].strip():
        place -= 1
    word = lines[place].strip() if place >= 0 else ""
    if not word.isdecimal() or len(word) > 9:
        return None
    touches_times = place == len(lines) - 1
    after_blank = place > 0 and not lines[place - 1].strip()
    if last_number is None:
        is_number = is_first or (touches_times and after_blank)
    else:
        is_number = touches_times or (after_blank and int(word) == last_number + 1)
    if not is_number:
        return None
    del lines[place:]
    return int(word)


def _refuse_untimed_cue(source: Source, cue: cues.Cue, number: int | None) -> None:
    if number is None:
        return
    has_text = False
    for place, line in enumerate(cue.lines):
        if has_text and line.strip() == str(number + 1) and not cue.lines[place - 1].strip():
            raise source.error(
                f"cue {number + 1} has no times. Is the file cut short?", cue.line + place + 1
            )
        has_text = has_text or bool(line.strip())
