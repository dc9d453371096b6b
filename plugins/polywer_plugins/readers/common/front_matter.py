"""What stands around the speech in a transcript: its title, its header and a service's notices."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from polywer.plugin import Source, Unspoken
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
    r"|subject|topic|file(?: ?name)?|audio(?: file)?|recording|recorded|(?:detected )?language"
    r"|source"
    r"|transcriber|transcribed (?:by|on))\s*:",
    re.IGNORECASE,
)
_NAMES_A_TRANSCRIPT = re.compile(
    r"(?i)\b(?:transcript|transcription|transcribed|interview|meeting|recording|attendees)\b"
    r"|\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|, \d{4}\b|\w\.(?:wav|mp3|m4a|mp4)\b"
)
_LAST_HEADING = re.compile(r"(?:Transcript|TRANSCRIPT|文字记录)[:：]?")
_RULE = re.compile(r"(?:([-=_*~#+─━═]) ?)(?:\1 ?){2,}")
_FURNITURE = re.compile(
    r"(?i)\W*page \d+(?: ?(?:of|/) ?\d+)?[^\w.!?]*|- ?\d{1,3} ?-|conf(?:idence)?:\s*[\d.]+%?"
    r"|[\[(<*=-][\W ]*(?:ends?|(?:end|start|beginning) of [\w :]{1,30})\W*[\])>*=-]"
    r"|(?:end|start) of (?:the )?transcript(?:ion)?\W*|(?-i:END OF (?:AUDIO|RECORDING|INTERVIEW))"
    r"|powered by notta\.ai|clovanote\.naver\.com|（完）"
)
_PAGE = re.compile(r"(?i)page (\d+)")
_SENTENCE_END = re.compile(r"[.!?。！？…؟।][\"”’]?$")


def is_notice(line: str, *, has_times: bool) -> bool:
    """What Otter, Teams, Google Meet and TurboScribe add to the transcripts that they export."""
    notice = _NOTICE.fullmatch(line.strip()) if "ranscri" in line or " ended " in line else None
    if notice is None or not notice["name"]:
        return notice is not None
    return has_times and is_name(notice["name"].replace(",", ""))


def furniture(source: Source, lines: Iterable[tuple[int, str]]) -> set[int]:
    """The indices of rules, page numbers, cue numbers, confidences and lines such as "[End]"."""
    rules, found, figures = set(), {}, set()
    number = None  # the index of the line above, if that is a number
    for index, (_, line) in enumerate(lines):
        text = line.strip()
        if "-->" in text and number is not None:
            rules.add(number)
        elif _RULE.fullmatch(text):
            rules.add(index)
        elif len(text) < 50 and _FURNITURE.fullmatch(text):
            found[index] = text
        elif "\f" in line and (page := index if text.isdecimal() else number) is not None:
            figures.add(page)
        number = index if text.isdecimal() else None
    # "Page 5" may be a command or an answer, unless the pages count up.
    pages = [int(each) for text in found.values() for each in _PAGE.findall(text)]
    is_sure = not pages or (len(pages) > 1 and all(b == a + 1 for a, b in pairwise(pages)))
    likelihood = Unspoken.LIKELY if is_sure else Unspoken.SLIGHT
    is_left_out = (found or figures) and source.is_unspoken("titles", likelihood, "furniture")
    return rules.union(found, figures) if is_left_out else rules


def header_length(opening: Sequence[str]) -> int:
    """The number of opening lines that are plainly a header, such as "Date: ..." or a title."""
    fields = [place for place, line in enumerate(opening) if _FIELD.match(line)]
    if fields and sum(bool(line.strip()) for line in opening[: fields[-1]]) <= len(fields) + 1:
        end = fields[-1] + 1
        is_set_apart = not "".join(opening[end : end + 1]).strip()
        return end if is_set_apart or len(fields) > 2 else 0
    for place, line in enumerate(opening[:MOST_LINES]):
        if _LAST_HEADING.fullmatch(line.strip()) and _is_title(opening[: place + 1]):
            return place + 1
    is_set_apart = len(opening) > 2 and not opening[1].strip()
    return int(is_set_apart and "transcript" in opening[0].lower() and _is_title(opening[:1]))


def lone_title(opening: Sequence[str], *, are_paragraphs: bool) -> Unspoken | None:
    """How likely the first line is a title, if it is brief and stands apart from sentences."""
    first, *rest = [line.strip() for line in opening] or [""]
    is_set_apart = rest and (are_paragraphs or not rest[0])
    if not (is_set_apart and 0 < len(first) < 80 and first[-1].isalnum()):
        return None
    sentences = sum(_SENTENCE_END.search(line) is not None for line in rest)
    if not sentences or (are_paragraphs and 2 * sentences < len(rest)):
        return None
    if _is_title([first]):
        return Unspoken.POSSIBLE if first.istitle() or " " not in first else Unspoken.SLIGHT
    is_capitalized = " " in first and (first.istitle() or first.isupper())
    is_uncased = first.lower() == first.upper() and any(map(str.isalpha, first[3:20]))
    return (
        Unspoken.SLIGHT if is_capitalized or (is_uncased and len(first) < 30) else Unspoken.UNLIKELY
    )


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
