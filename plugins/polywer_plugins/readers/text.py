"""Plain text: the format of last resort."""

import re
from collections.abc import Iterator
from itertools import islice

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers import verbatim
from polywer_plugins.readers.common.prose import speech

_OPENING_LINES = 5000
# Formats that are text to the eye, and whose markup would be scored as words.
_FOREIGN = {
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
    "HTML": r"(?i)<!doctype html|<html\b",
    "XML": r"<\?xml\b|<(?:tt|transcript|timedtext|SAMI|Trans)[ >]",
    "a Praat TextGrid": r"File type = \"ooTextFile",
    "SubStation Alpha subtitles": r"\[Script Info\]",
    "a CHAT transcript": r"@(?:UTF8|Begin)\b",
    "a Git LFS pointer": r"version https://git-lfs\.",
}


def recognize(source: Source) -> Fit:
    return Fit.FALLBACK


def read(source: Source) -> Iterator[Segment]:
    opening = source.head[0].lstrip() if source.head else ""
    for name, signature in _FOREIGN.items():
        if re.match(signature, opening):
            raise source.error(
                f"this is {name}, which polywer does not read. Save it as plain text, or give "
                "--input-format verbatim to score it markup and all."
            )
    if source.line_count > _OPENING_LINES and not _is_marked_up(source):
        return verbatim.read(source)
    return speech(source, lambda: enumerate(source.lines(), 1))


def _is_marked_up(source: Source) -> bool:
    """A long file that opens without a timestamp or a label is a corpus, and is read quickly."""
    if "marked_up" not in source.memo:
        opening = list(islice(source.lines(), _OPENING_LINES))
        texts = [segment.text for segment in speech(source, lambda: enumerate(opening, 1))]
        source.memo["marked_up"] = texts != opening
    return bool(source.memo["marked_up"])
