"""sclite's stm: recording, channel, speaker, start, end, an optional <label>, and the words."""

import re
from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common import nist

_LABEL = re.compile(r"<([^\s<>]*)>(?:\s+|$)")
_IGNORED = re.compile(r"IGNORE_?TIME_?SEGMENT_?IN_?SCORING", re.IGNORECASE)


def recognize(source: Source) -> Fit:
    return nist.fit(source, ".stm", slice(3, 5), lambda fields: _times(fields) is not None)


def read(source: Source) -> Iterator[Segment]:
    for number, line in nist.records(source.lines()):
        fields = line.split(None, 5)
        times = _times(fields)
        if times is None:
            raise source.error(
                "the line should be: recording channel speaker start end words, with the end "
                "not before the start.",
                number,
            )
        text = fields[5] if len(fields) > 5 else ""
        if text.startswith("<NA> <NA>"):
            raise source.error("this is RTTM, which says who spoke when but holds no words.")
        label = _LABEL.match(text)
        text = nist.words(source, text[label.end() :] if label else text)
        ignored = _IGNORED.search(text) is not None
        yield Segment(
            "" if ignored else text,
            start=times[0],
            end=times[1],
            speaker=fields[2],
            columns={"label": label[1]} if label else None,
            line=number,
            recording=fields[0],
            channel=fields[1],
            alternations=nist.has_markup(source, text, number),
            ignored=ignored,
        )


def _times(fields: list[str]) -> tuple[float, float] | None:
    if len(fields) < 5:
        return None
    start, end = nist.number_in(fields[3]), nist.number_in(fields[4])
    return None if start is None or end is None or end < start else (start, end)
