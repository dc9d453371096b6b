"""SegLST, the segment lists of CHiME and MeetEval. `line` is the segment's number."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source, seconds
from polywer_plugins.readers.common.json_values import document, members, peek

_OWN = {"session_id", "words", "speaker", "start_time", "end_time"}


def recognize(source: Source) -> Fit:
    value = peek(source)
    first = members(value[0]) if isinstance(value, list) and value else {}
    return Fit.CERTAIN if {"session_id", "words"} <= first.keys() else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    value = document(source)
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        fields = members(item)
        for name in ("session_id", "words"):
            if not isinstance(fields.get(name), str):
                raise source.error(f'segment {number} has no "{name}" in the form of text.')
        times = [fields.get("start_time"), fields.get("end_time")]
        start, end = map(seconds, times)
        if [start, end].count(None) != times.count(None):
            raise source.error(f"segment {number} has a time that is not a number of seconds.")
        yield Segment(
            fields["words"],
            start=start,
            end=end,
            speaker=None if fields.get("speaker") is None else str(fields["speaker"]),
            columns={name: item for name, item in fields.items() if name not in _OWN} or None,
            line=number,
            recording=fields["session_id"].strip(),
        )
