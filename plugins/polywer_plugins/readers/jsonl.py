"""JSON Lines: an object on each line. NeMo's manifests are such files, often named .json."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers import lhotse, services
from polywer_plugins.readers.common import json_values


def recognize(source: Source) -> Fit:
    if not json_values.looks_like_json(source):
        return Fit.NO
    if services.identify(source) or lhotse.recognize(source):
        return Fit.NO
    one_row = source.suffix in (".jsonl", ".ndjson") and len(source.head) == 1
    one_row = one_row and source.head[0].lstrip().startswith("{")
    return Fit.CERTAIN if one_row or json_values.is_by_line(source) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    for number, row in json_values.by_line(source):
        if not isinstance(row, dict):
            raise source.error('the line should be an object, such as {"text": "..."}.', number)
        if row:
            yield Segment("", columns=row, line=number)
