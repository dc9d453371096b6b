"""Plain text: the format of last resort."""

import re
from collections.abc import Iterator
from itertools import islice

from polywer.plugin import Fit, Segment, Source, Unspoken
from polywer_plugins.readers import verbatim
from polywer_plugins.readers.common.ids import AUDIO_SUFFIXES
from polywer_plugins.readers.common.memo import once_per_file
from polywer_plugins.readers.common.prose import NumberedLines, Prose

_RUNS, _RUN = 50, 100
_SURE_SIGN = re.compile(r"\d:\d\d[\]).,]|(?i:speaker|spk)")
# Formats that are text to the eye, and whose markup would be scored as words.
_FOREIGN = {
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
    "HTML": r"(?i)<!doctype html|<html\b|<(?:body|div|p)>",
    "a JSON string": r'".*\\(?:[n"]|u[\da-f]{4}).*"\Z',
    "the log of whisper.cpp": r"whisper_init\w*:",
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
# What else a script may print, with the share of the lines that shows it to be a habit.
_OTHER_FIELDS = {
    "the names of files": (rf"(?<!\S)\S+\.(?:{AUDIO_SUFFIXES})\b|^==> \S+ <==$", 0.2),
    "a column of numbers": (r"(?<=[^\d\t])\t-?\d+\.\d+$", 0.9),
}
_RTTM = r"(?m)^(?:SPEAKER|SPKR-INFO)\s+\S+\s+\S+\s+(?:[\d.]+|<NA>)\s.*<NA>"


def recognize(source: Source) -> Fit:
    # This reader refuses such a file by name, where another might find ids or columns in it.
    is_foreign = source.suffix not in (".md", ".markdown") and _refusal(source)
    return Fit.LIKELY if is_foreign else Fit.FALLBACK


def read(source: Source) -> Iterator[Segment]:
    if refusal := _refusal(source):
        raise source.error(refusal)
    if not source.declared and source.options.says_unspoken("ids") is not False:
        _refuse_other_fields(source)
    prose = _prose_of_file(source)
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


def _refuse_other_fields(source: Source) -> None:
    """Refuses a script's output that has more than the speech, in a layout of its own."""
    lines = [line for line in source.head if line.strip()]
    for what, (pattern, share) in _OTHER_FIELDS.items():
        found = [each[0].strip() for line in lines if (each := re.search(pattern, line[-300:]))]
        if len(set(found)) > 1 and len(found) >= share * len(lines):
            raise source.error(
                f"its lines hold {what}, such as {found[0]!r:.60}. Give each line just an id, a "
                "tab and the words, or give --input-format text to score everything."
            )


@once_per_file
def _prose_of_file(source: Source) -> Prose | None:
    """None for a long file of bare sentences, which is read much faster as it stands."""
    if source.line_count > _RUNS * _RUN:
        opening = list(islice(enumerate(source.lines(), 1), _RUN))
        if not (_is_marked_up(source, opening) or _is_marked_up(source, _sample(source))):
            return None
    return _prose(source, lambda: enumerate(source.lines(), 1))


def _prose(source: Source, lines: NumberedLines) -> Prose:
    # With this format named, first words are kept.
    return Prose(source, lines, marks=not source.declared)


def _sample(source: Source) -> list[tuple[int, str]]:
    """Runs of lines from all over the file, and each line with a sure sign of a time or label."""
    period = source.line_count // _RUNS
    return [
        (number, line)
        for number, line in enumerate(source.lines(), 1)
        if (number - 1) % period < _RUN or (":" in line and _SURE_SIGN.search(line))
    ]


def _is_marked_up(source: Source, lines: list[tuple[int, str]]) -> bool:
    trial = source.again({})
    texts = [segment.text for segment in _prose(trial, lambda: lines).segments()]
    in_doubt = any(likelihood > Unspoken.UNLIKELY for likelihood in trial.guesses.values())
    return in_doubt or texts != [line for _, line in lines]
