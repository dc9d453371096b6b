"""sclite's trn: the words, then an id in round brackets."""

import re
from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common import ids, nist

# Sphinx puts a score after the id.
_ID = re.compile(r"\(\s*([^\s()]+)(?:\s+-?[\d.]+)?\s*\)")


def recognize(source: Source) -> Fit:
    lines = [line for _, line in nist.records(source.head)]
    found = [parts for line in lines if (parts := _split(line))]
    if not found or 3 * len(found) < 2 * len(lines):
        return Fit.NO
    keys = [key for _, key in found]
    if ids.are_likely(keys, sum(bool(text) for text, _ in found)):
        return Fit.CERTAIN
    return Fit.FALLBACK if len(set(keys)) == len(lines) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    for number, line in nist.records(source.lines()):
        parts = _split(line)
        if parts is None:
            raise source.error("the line does not end with an id, as in: hello (utt_1)", number)
        text = nist.words(source, parts[0])
        yield Segment(
            text, parts[1], line=number, alternations=nist.has_markup(source, text, number)
        )


def _split(line: str) -> tuple[str, str] | None:
    opening = line.rfind("(")
    found = _ID.fullmatch(line, opening) if opening >= 0 else None
    return (line[:opening].strip(), found[1]) if found else None
