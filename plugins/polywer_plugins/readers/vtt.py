"""WebVTT (https://www.w3.org/TR/webvtt1/)."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues

_SIGNATURE = re.compile(r"\s*WEBVTT(?:[ \t].*)?", re.IGNORECASE)
_NOT_A_CUE = re.compile(r"NOTE(?:[ \t].*)?|(?:STYLE|REGION)\s*")


def read(source: Source) -> Iterator[Segment]:
    found: list[cues.Cue] = []
    block: list[str] = []  # the lines since the last empty one, unless they are a cue's own
    in_cue = False

    def end_block(number: int) -> None:
        is_aside = not block or _NOT_A_CUE.fullmatch(block[0]) or _SIGNATURE.fullmatch(block[0])
        if found and not is_aside:
            # Editors trim the line of one space that YouTube puts first in a cue.
            if "".join(found[-1].lines).strip():
                source.note(f"text outside any cue was scored, such as near line {number}.")
            found[-1].lines += block if found[-1].lines else [" ", *block]
        block.clear()

    number = 0
    for number, line in enumerate(source.lines(), 1):
        in_note = bool(block) and _NOT_A_CUE.fullmatch(block[0]) and "-->" not in line
        if not in_note and (cue := cues.timing(source, number, line)):
            if in_cue and len(found[-1].lines) > 2 and not found[-1].lines[-2].strip():
                found[-1].lines.pop()  # the cue's identifier, after a blank line with spaces in it
            del block[-1:]
            end_block(number)
            found.append(cue)
            in_cue = True
        elif in_cue and line and not _starts_aside(found[-1], line):
            found[-1].lines.append(line)
        elif line.strip():
            block.append(line)
            in_cue = False
        else:
            end_block(number)
            in_cue = False
    end_block(number)
    if not found and not (source.head and _SIGNATURE.fullmatch(source.head[0])):
        raise cues.none_found(source)
    return cues.speech(source, found)


def _starts_aside(cue: cues.Cue, line: str) -> bool:
    return bool(cue.lines and not cue.lines[-1].strip() and _NOT_A_CUE.fullmatch(line))
