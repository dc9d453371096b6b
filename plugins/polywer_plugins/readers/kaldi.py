"""Kaldi's `text`: an id, then the words. A tab, a bar, a colon or a comma may part them too."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from polywer.plugin import Fit, Segment, Source, Unspoken
from polywer_plugins.readers import trn
from polywer_plugins.readers.common import ids
from polywer_plugins.readers.common.memo import once_per_file

_FIELD = re.compile(
    r"\s*(?:[^|\t]+\.\w{3,4}(?=[|\t])|[^\s|,;:][^|\t:]*\.[a-z]\w{2,3}(?=(:))|[^\s|,;]+?)"
    r"(?(1)|(?:(?: *((?<!<)\||[,;\t])|:?\s)|:?$))"
)
# What may stand between the id and the words: an arrow, a path and a length, a speaker, two times.
_MORE_FIELDS = re.compile(
    rf"(?:(?:[-=]+>|\S+\.(?:{ids.AUDIO_SUFFIXES})(?:\s+\d+\.\d+)?|(?i:spk|speaker)_?\d+"
    r"|\d+\.\d\d+\s+\d+\.\d\d+)(?:\s+|$))+"
)
_FESTIVAL = re.compile(r'\(\s*(\S+)\s+"(.*)"\s*\)\s*')
_TIME = re.compile(r"\d+[.:]\d[\d.:]*\)?")
_FIGURES = re.compile(r"\d[\d.:]*\)?")


def recognize(source: Source) -> Fit:
    keys, likelihood = _first_words(source)
    if likelihood is not None and (ids.are_certain(keys) or source.is_unspoken("ids", likelihood)):
        return Fit.LIKELY
    return Fit.NO if trn.recognize(source) else Fit.FALLBACK


def read(source: Source) -> Iterator[Segment]:
    separator = _separator(source)
    if separator in ("|", "\t") and not source.declared:
        _refuse_more_columns(source, separator)
    # If most first words look like ids, a line without one is a title or a wrapped line.
    keys = [] if source.declared else _first_words(source)[0]
    expects_ids = 2 * sum(map(ids.may_be_id, keys)) > len(keys)
    has_more_fields = _has_more_fields(source, separator)
    for number, line in enumerate(source.lines(), 1):
        key, text = _split(line, separator)
        if has_more_fields and (found := _MORE_FIELDS.match(text)):
            text = text[found.end() :]
        if not key and not text:
            continue
        if not key or (expects_ids and not key[-1].isdigit() and not ids.may_be_id(key)):
            raise source.error(
                f"the line starts with {key[:40]!r}, where the others start with an id. Mend it, "
                "or give --input-format kaldi if that is an id.",
                number,
            )
        yield Segment(text, key, line=number)


def _split(line: str, separator: str | None) -> tuple[str, str]:
    if line[:1] == "(" and (found := _FESTIVAL.fullmatch(line)):
        return found[1], found[2]
    fields = line.split(separator if separator and separator in line else None, 1)
    key = fields[0].strip() if fields else ""
    return key.removesuffix(":"), fields[1].strip() if len(fields) > 1 else ""


def _has_more_fields(source: Source, separator: str | None) -> bool:
    """Whether all the lines have them, which no run of utterances would."""
    texts = (_split(line, separator)[1] for line in source.lines() if line.strip())
    return source.line_count > 1 and all(map(_MORE_FIELDS.match, texts))


@once_per_file
def _separator(source: Source) -> str | None:
    """The mark that follows the first field on nearly every line with words, or None for spaces."""
    marks = [
        found[1] or found[2]
        for line in source.head
        if (found := _FIELD.match(line[:400])) and (found[2] or line[found.end() :].strip())
    ]
    usual = max(marks, key=marks.count, default=None)
    return usual if marks.count(usual) >= 0.8 * len(marks) else None


def _first_words(source: Source) -> tuple[list[str], Unspoken | None]:
    """The opening lines' first words, and how likely their look or the layout makes them ids."""
    separator = _separator(source)
    fields = [_split(line, separator) for line in source.head if line.strip()]
    keys = [key for key, _ in fields]
    if separator in (",", ";") and (source.suffix == ".csv" or keys[0].isdigit()):
        # "1,000 people came" and "2,500 left" do not start with the ids 1 and 2.
        return keys, None
    if any(map(_TIME.fullmatch, keys)) and all(map(_FIGURES.fullmatch, keys)):
        return keys, None  # times, or the numbers of an outline
    labelled = all(line.split()[0].endswith(":") for line in source.head if line.strip())
    if labelled and len(set(keys)) < len(keys):
        return keys, None  # speakers, as in "S1:"
    if len(set(keys)) == len(keys) and not any(" " in key for key in keys):
        named_as_in_kaldi = PurePath(source.path).name.removesuffix(".gz") == "text"
        in_columns = separator in ("|", "\t") and all(separator in n for n in source.head if n)
        if in_columns or (named_as_in_kaldi and len(keys) > 1 and all(map(ids.may_be_id, keys))):
            return keys, Unspoken.LIKELY
    return keys, ids.likelihood(keys, sum(bool(text) for _, text in fields))


def _refuse_more_columns(source: Source, separator: str) -> None:
    counts = {line.rstrip().count(separator) for line in source.head if line.strip()}
    if counts and min(counts) > 1:
        raise source.error(
            f"it has {min(counts) + 1} columns and no header with a usual name. Choose by name or "
            "by number, as in --ref-column 2 --hyp-column 3."
        )
