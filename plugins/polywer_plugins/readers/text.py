"""Plain text: the format of last resort."""

import re
from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source, Unspoken
from polywer_plugins.readers import verbatim
from polywer_plugins.readers.common.prose import NumberedLines, Prose

_RUNS, _RUN = 50, 100
_SURE_SIGN = re.compile(r"\d:\d\d[\]).,]|(?i:speaker|spk)")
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
    if "prose" not in source.memo:
        is_corpus = source.line_count > _RUNS * _RUN and not _is_marked_up(source)
        source.memo["prose"] = None if is_corpus else _prose(source, lambda: _numbered(source))
    prose: Prose | None = source.memo["prose"]
    return prose.segments() if prose else verbatim.read(source)


def _prose(source: Source, lines: NumberedLines) -> Prose:
    # With this format named, first words are kept.
    return Prose(source, lines, numbers=not source.declared)


def _numbered(source: Source) -> Iterator[tuple[int, str]]:
    return enumerate(source.lines(), 1)


def _is_marked_up(source: Source) -> bool:
    """Looks at runs of lines from all over a long file, so that a plain corpus is read quickly."""
    period = source.line_count // _RUNS
    sample = [
        (number, line)
        for number, line in _numbered(source)
        if (number - 1) % period < _RUN or (":" in line and _SURE_SIGN.search(line))
    ]
    trial = source.again({})
    texts = [segment.text for segment in _prose(trial, lambda: sample).segments()]
    in_doubt = any(likelihood > Unspoken.UNLIKELY for likelihood in trial.guesses.values())
    return in_doubt or texts != [line for _, line in sample]
