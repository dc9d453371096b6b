"""The JSON of Whisper, its API, WhisperX, whisper.cpp and the Transformers pipeline."""

from collections.abc import Iterator, Mapping
from typing import Any

from polywer.plugin import Fit, Segment, Source, header_score, seconds
from polywer_plugins.readers.common.json_values import document, members, peek

_LISTS = ("segments", "chunks", "transcription")
_TIMES = {"start", "timestamp", "offsets"}


def recognize(source: Source) -> Fit:
    value = peek(source)
    pieces = _pieces(value)
    if pieces:
        first = members(pieces[0])
        names = [name for name in first if name not in ("text", "words")]
        is_table = any(header_score([name], source.options) for name in names)
        has_own_ids = not str(first.get("id", "0")).isdigit() or "session_id" in first
        if isinstance(value, list):
            has_own_ids = has_own_ids or any("audio" in name or "file" in name for name in first)
        timed = "text" in first and first.keys() & _TIMES
        return Fit.CERTAIN if timed and not is_table and not has_own_ids else Fit.NO
    texts = [name for name in members(value) if header_score([name], source.options)]
    just_text = set(texts) - {"words"} == {"text"} and isinstance(members(value)["text"], str)
    is_row = "id" in members(value) or source.suffix in (".jsonl", ".ndjson")
    return Fit.CERTAIN if just_text and not is_row else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    value = document(source)
    pieces = _pieces(value) or [value]
    for number, piece in enumerate(pieces, 1):
        fields = members(piece)
        if not isinstance(fields.get("text"), str):
            raise source.error(f'segment {number} has no "text".')
        start, end = _times(fields)
        speaker = None if fields.get("speaker") is None else str(fields["speaker"])
        yield Segment(fields["text"].strip(), None, start, end, speaker, line=number)
    whole = members(value).get("text")
    if isinstance(whole, str) and _letters([whole]) != _letters(members(p)["text"] for p in pieces):
        source.note('its "text" differs from its segments. The segments were scored.')


def _pieces(value: Any) -> list[Any]:
    candidates = [value, *(members(value).get(name) for name in _LISTS)]
    return next((found for found in candidates if isinstance(found, list)), [])


def _times(fields: Mapping[str, Any]) -> tuple[float | None, float | None]:
    span = fields.get("timestamp")
    if isinstance(span, list) and len(span) == 2:
        return seconds(span[0]), seconds(span[1])
    if offsets := members(fields.get("offsets")):
        start, end = seconds(offsets.get("from")), seconds(offsets.get("to"))
        return start and start / 1000, end and end / 1000
    return seconds(fields.get("start")), seconds(fields.get("end"))


def _letters(texts: Any) -> str:
    return "".join("".join(texts).split())
