"""Whisper's TSV: start and end in milliseconds, and text."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source, seconds
from polywer_plugins.readers.common import delimited


def recognize(source: Source) -> Fit:
    return Fit.CERTAIN if delimited.is_from_whisper(source) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    segments = []
    in_milliseconds = True
    for row in delimited.read(source):
        cells = {name.lower(): cell for name, cell in (row.columns or {}).items()}
        # A spreadsheet may have put spaces between the thousands.
        start, end = (seconds("".join(str(cells.get(name)).split())) for name in ("start", "end"))
        text = cells.get("text")
        if (start is None and end is None) or not isinstance(text, str):
            raise source.error("the row should hold a start, an end and a text.", row.line)
        # Other programs use the same header over seconds or clock times.
        times = f"{cells.get('start')}{cells.get('end')}"
        in_milliseconds &= not any(mark in times for mark in ".,:")
        segments.append((text.strip(), start, end, row.line))
    unit = 1000 if in_milliseconds else 1
    for text, start, end, line in segments:
        yield Segment(text, None, start and start / unit, end and end / unit, line=line)
