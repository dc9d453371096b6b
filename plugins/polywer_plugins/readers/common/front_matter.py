"""What stands around the speech in a transcript: its title, its header and a service's notices."""

import re
from collections.abc import Sequence

from polywer.plugin import Unspoken
from polywer_plugins.readers.common.label_forms import is_name

MOST_LINES = 12

_NOTICE = re.compile(
    r"Transcribed by https://otter\.ai"
    r"|\(?Transcribed by TurboScribe.{0,70}"
    r"|This editable transcript was computer generated.{0,130}"
    r"|(?:Meeting|Transcription|Session) ended after \d+:\d\d(?::\d\d)?\W*"
    r"|(?P<name>.{1,60}) (?:started|stopped) transcription"
)
_FIELD = re.compile(
    r"\s*(?:title|date|time|duration|length|location|place|participants|attendees|speakers|present"
    r"|subject|topic|file(?: ?name)?|audio(?: file)?|recording|recorded|language|source"
    r"|transcriber|transcribed (?:by|on))\s*:",
    re.IGNORECASE,
)
_NAMES_A_TRANSCRIPT = re.compile(
    r"(?i)\b(?:transcript|transcription|interview|meeting|recording|attendees)\b"
    r"|\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|, \d{4}\b|\w\.(?:wav|mp3|m4a|mp4)\b"
)
_SENTENCE_END = re.compile(r"[.!?。！？…؟।][\"”’]?$")


def is_notice(line: str, *, has_times: bool) -> bool:
    """What Otter, Teams, Google Meet and TurboScribe add to the transcripts that they export."""
    notice = _NOTICE.fullmatch(line.strip()) if "ranscri" in line or " ended " in line else None
    if notice is None or not notice["name"]:
        return notice is not None
    return has_times and is_name(notice["name"].replace(",", ""))


def header_length(opening: Sequence[str]) -> int:
    """The number of opening lines that are plainly a header, such as "Date: ..." or a title."""
    fields = [place for place, line in enumerate(opening) if _FIELD.match(line)]
    if fields and sum(bool(line.strip()) for line in opening[: fields[-1]]) <= len(fields) + 1:
        end = fields[-1] + 1
        is_set_apart = not "".join(opening[end : end + 1]).strip()
        return end if is_set_apart or len(fields) > 2 else 0
    is_set_apart = len(opening) > 2 and not opening[1].strip()
    return int(is_set_apart and "transcript" in opening[0].lower() and _is_title(opening[:1]))


def likelihood(lines: Sequence[str]) -> Unspoken:
    """How likely it is that the lines above the first timestamp or label were not spoken."""
    if any(map(_FIELD.match, lines)) or _is_title(lines):
        return Unspoken.PROBABLE
    is_brief = len(lines) <= 2 and all(len(line) < 50 and not line[0].islower() for line in lines)
    is_cased = lines[0].lower() != lines[0].upper()
    if is_brief and is_cased and not _SENTENCE_END.search(lines[-1]):
        return Unspoken.POSSIBLE
    return Unspoken.UNLIKELY


def _is_title(lines: Sequence[str]) -> bool:
    is_prose = lines[0].lstrip()[:1].islower() and len(lines[0].split()) > 2
    if is_prose or any(_SENTENCE_END.search(line.strip()) or len(line) > 200 for line in lines):
        return False
    return any(map(_NAMES_A_TRANSCRIPT.search, lines))
