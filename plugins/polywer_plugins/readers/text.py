"""Plain text: the format of last resort."""

import re
from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common.prose import speech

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
    return speech(source, lambda: enumerate(source.lines(), 1))
