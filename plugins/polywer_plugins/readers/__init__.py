"""The file formats. Each is a module with `recognize` and `read`, imported on first use."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any

from polywer.plugin import Reader, Shape, Source, hookimpl


@hookimpl
def polywer_readers() -> Iterable[Reader]:
    yield _reader("text", "plain text, without timestamps and speaker labels", "lines")
    yield _reader("verbatim", "plain text, every character as it stands", "lines")
    yield _reader("markdown", "Markdown transcripts", "document", ".md .markdown")
    yield _reader("docx", "Word transcripts", "document", ".docx", binary=True)
    yield _reader("srt", "SubRip subtitles", "document", ".srt")
    yield _reader("vtt", "WebVTT subtitles and rolling captions", "document", ".vtt")
    yield _reader("whisper-json", "Whisper's JSON output", "document")
    yield _reader("whisper-tsv", "Whisper's TSV output", "document")
    yield _reader("nlp", "Rev's token lists", "document", ".nlp")
    yield _reader("kaldi", "an id and a text on each line", "utterances")
    yield _reader("trn", "sclite's text and (id) on each line", "utterances", ".trn")
    yield _reader("stm", "sclite's timed segments", "turns", ".stm")
    yield _reader("ctm", "sclite's timed words", "words", ".ctm")
    yield _reader("seglst", "timed segments of meetings, in JSON", "turns", ".seglst")
    yield _reader("jsonl", "a table in JSON Lines, or a NeMo manifest", "table", ".jsonl .ndjson")
    yield _reader("json", "a table in JSON", "table", ".json")
    yield _reader("csv", "a table with commas, semicolons or bars", "table", ".csv")
    yield _reader("tsv", "a table with tabs", "table", ".tsv .tab")
    yield _reader("xlsx", "a table in an Excel workbook", "table", ".xlsx .xlsm", binary=True)
    yield _reader("parquet", "a table in Parquet", "table", ".parquet", binary=True)


def _reader(
    name: str, summary: str, shape: Shape, suffixes: str = "", *, binary: bool = False
) -> Reader:
    def call(function: str, source: Source) -> Any:
        module = import_module(f"{__name__}.{name.replace('-', '_')}")
        return getattr(module, function)(source)

    return Reader(
        name=name,
        summary=summary,
        shape=shape,
        suffixes=suffixes.split(),
        binary=binary,
        recognize=partial(call, "recognize"),
        read=partial(call, "read"),
    )
