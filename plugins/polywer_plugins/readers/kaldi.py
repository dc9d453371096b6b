"""Kaldi's `text`: an id, then the words. A tab, a bar, a colon or a comma may part them too."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Literal

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers import trn
from polywer_plugins.readers.common import ids

_FIELD = re.compile(r"\s*([^|\t]+\.\w{3,4}(?=[|\t])|[^\s|,;]+?)(?:(?: *([|,;\t])|:?\s)|:?$)")
_TIME = re.compile(r"\d+[.:]\d[\d.:]*")


def recognize(source: Source) -> Fit:
    if _evidence(source):
        return Fit.LIKELY
    return Fit.NO if trn.recognize(source) else Fit.FALLBACK


def read(source: Source) -> Iterator[Segment]:
    separator = _separator(source)
    evidence = None if source.declared else _evidence(source)
    if separator in ("|", "\t") and not source.declared:
        _refuse_more_columns(source, separator)
    # Where the ids have a look of their own, a line without one is a title or has been wrapped.
    checked = evidence in ("strong", "weak")
    for number, line in enumerate(source.lines(), 1):
        key, text = _split(line, separator)
        if not key and not text:
            continue
        if not key or (checked and not key[-1].isdigit() and not ids.may_be_id(key)):
            raise source.error(
                f"the line starts with {key[:40]!r}, where the others start with an id. Mend it, "
                "or give --input-format kaldi if that is an id.",
                number,
            )
        if evidence not in (None, "strong"):
            source.note(
                f"each line's first word, such as {key[:40]!r}, was taken as its id. If it was "
                "spoken, give --input-format text."
            )
            evidence = None
        yield Segment(text, key, line=number)


def _split(line: str, separator: str | None) -> tuple[str, str]:
    fields = line.split(separator if separator and separator in line else None, 1)
    key = fields[0].strip() if fields else ""
    return key.removesuffix(":"), fields[1].strip() if len(fields) > 1 else ""


def _separator(source: Source) -> str | None:
    """The mark that follows the first field on nearly every line with words, or None for spaces."""
    marks = [
        found[2]
        for line in source.head
        if (found := _FIELD.match(line[:400])) and (found[2] or line[found.end() :].strip())
    ]
    usual = max(marks, key=marks.count, default=None)
    return usual if marks.count(usual) >= 0.8 * len(marks) else None


def _evidence(source: Source) -> Literal["strong", "weak", "layout"] | None:
    """What shows that the lines start with ids: their look, or only the file's layout."""
    separator = _separator(source)
    if separator in (",", ";") and source.suffix == ".csv":
        return None
    fields = [_split(line, separator) for line in source.head if line.strip()]
    keys = [key for key, _ in fields]
    if all(_TIME.fullmatch(key) for key in keys):
        return None
    labelled = all(line.split()[0].endswith(":") for line in source.head if line.strip())
    if labelled and len(set(keys)) < len(keys):
        return None  # speakers, as in "S1:"
    if found := ids.evidence(keys, sum(bool(text) for _, text in fields)):
        # "1,000 people came" and "2,500 left" do not start with the ids 1 and 2.
        return None if separator in (",", ";") and keys[0].isdigit() else found
    if len(set(keys)) < len(keys) or any(" " in key for key in keys):
        return None
    named_as_in_kaldi = PurePath(source.path).name.removesuffix(".gz") == "text" and len(keys) > 1
    in_columns = separator in ("|", "\t") and all(separator in line for line in source.head if line)
    if in_columns or (named_as_in_kaldi and all(map(ids.may_be_id, keys))):
        return "layout"
    return None


def _refuse_more_columns(source: Source, separator: str) -> None:
    counts = {line.rstrip().count(separator) for line in source.head if line.strip()}
    if counts and min(counts) > 1:
        raise source.error(
            f"it has {min(counts) + 1} columns and no header. Add one, or choose by number, as in "
            "--ref-column 2 --hyp-column 3."
        )
