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
    "XML": r"<\?xml\b|<!DOCTYPE|<(?:tt|transcript|timedtext|SAMI|Trans)[ >]"
    r"|(?:<[\w:-]+>\s*)?<[\w:-]+\s+[\w:-]+=[\"']|<[\w:-]+>\s*<(\w+)>.*</\1>",
    "MicroDVD subtitles": r"\{\d+\}\{\d*\}",
    "MacCaption subtitles": r"File Format=MacCaption",
    "SubViewer subtitles": r"\[INFORMATION\]",
    "an HTK label file": r"#!MLF!#",
    "a protocol buffer in its text form": r"(?:results|metadata|alternatives) \{\n",
    "a stream of server-sent events": r"(?:event: .*\n)?data: ?\{",
    "YAML": r"(?:---\n)?- [a-z_]+:.*\n  [a-z_ ]+:",
    "a Python object as printed": r"\[\{'|\[?[A-Z]\w+\(\w+=",
    "a Git LFS pointer": r"version https://git-lfs\.",
}
_RTTM = r"(?m)^(?:SPEAKER|SPKR-INFO)\s+\S+\s+\S+\s+(?:[\d.]+|<NA>)\s.*<NA>"


def recognize(source: Source) -> Fit:
    # This reader refuses such a file by name, where another might find ids or columns in it.
    is_foreign = source.suffix not in (".md", ".markdown") and _refusal(source)
    return Fit.LIKELY if is_foreign else Fit.FALLBACK


def read(source: Source) -> Iterator[Segment]:
    if refusal := _refusal(source):
        raise source.error(refusal)
    if "prose" not in source.memo:
        is_corpus = source.line_count > _RUNS * _RUN and not _is_marked_up(source)
        source.memo["prose"] = None if is_corpus else _prose(source, lambda: _numbered(source))
    prose: Prose | None = source.memo["prose"]
    return prose.segments() if prose else verbatim.read(source)


def _refusal(source: Source) -> str | None:
    opening = "\n".join(line[:1000].rstrip() for line in source.head[:20]).lstrip()
    if "<NA>" in opening and re.search(_RTTM, opening):
        return "this is RTTM, which says who spoke when but holds no words."
    for name, signature in _FOREIGN.items():
        if re.match(signature, opening):
            return (
                f"this is {name}, which polywer does not read. Save it as plain text, or give "
                "--input-format verbatim to score it markup and all."
            )
    return None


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
