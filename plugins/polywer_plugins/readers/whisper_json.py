"""The JSON of Whisper, its API, WhisperX, whisper.cpp and the Transformers pipeline."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from polywer.plugin import Fit, Segment, Source, header_score, seconds
from polywer_plugins.readers import services
from polywer_plugins.readers.common.json_values import document, members, peek
from polywer_plugins.readers.common.label_forms import NUMBERED_SPEAKER
from polywer_plugins.readers.common.prose import Prose
from polywer_plugins.readers.common.timed_words import join_words, needs_space, timed

_LISTS = ("segments", "chunks", "transcription")
_TIMES = {"start", "timestamp", "offsets"}


def recognize(source: Source) -> Fit:
    value = peek(source)
    if value is None or services.identify(source):
        return Fit.NO
    pieces = _pieces(value)
    if pieces:
        first = members(pieces[0])
        if pieces is value and list(first) == ["text", "start", "duration"]:
            return Fit.NO  # YouTube's captions
        names = [name for name in first if name not in ("text", "words")]
        is_table = any(header_score([name], source.options) for name in names)
        has_own_ids = not str(first.get("id", "0")).isdigit() or "session_id" in first
        if isinstance(value, list):
            has_own_ids = has_own_ids or any("audio" in name or "file" in name for name in first)
        has_times = "text" in first and first.keys() & _TIMES
        return Fit.CERTAIN if has_times and not is_table and not has_own_ids else Fit.NO
    texts = [name for name in members(value) if header_score([name], source.options)]
    just_text = set(texts) - {"words"} == {"text"} and isinstance(members(value)["text"], str)
    is_row = "id" in members(value) or source.suffix in (".jsonl", ".ndjson")
    # A row has other texts beside its "text", and one of those may be the hypothesis.
    others = (each for name, each in members(value).items() if name != "text")
    is_row |= any(isinstance(each, str) and each.count(" ") > 1 for each in others)
    return Fit.CERTAIN if just_text and not is_row else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    value = document(source)
    response, pieces = members(value), _pieces(value)
    whole = response.get("text") if isinstance(response.get("text"), str) else None
    if not pieces and whole and ("\n" in whole.strip() or NUMBERED_SPEAKER.match(whole)):
        # Models that are asked for a transcript lay it out as a person would.
        return Prose(source, lambda: enumerate(whole.splitlines(), 1)).segments()
    parts = [_part(source, number, piece) for number, piece in enumerate(pieces or [value], 1)]
    run_on = "".join(segment.text for segment, _ in parts)
    if whole is not None and "".join(whole.split()) != "".join(run_on.split()):
        source.note('its "text" differs from its segments. The segments were scored.')
    # A piece that opens without a space may go on with the last word, as in "$1" and ",000".
    pieces_run_on = "transcription" in response or (whole or "").split() == run_on.split()
    if pieces and (listed := _words(response)):
        return iter(_timed_by_list([segment for segment, _ in parts], listed))
    if pieces_run_on and _splits_words([segment.text for segment, _ in parts]):
        words = [word for part in parts for word in timed(*part)]
        return iter(timed(Segment(run_on), words))
    return (word for part in parts for word in timed(*part) or [part[0]])


def _part(source: Source, number: int, piece: Any) -> tuple[Segment, list[Segment]]:
    fields = members(piece)
    if not isinstance(fields.get("text"), str):
        raise source.error(f'segment {number} has no "text".')
    named = fields.get("speaker", fields.get("speaker_id"))
    speaker = None if named is None else str(named)
    return Segment(fields["text"], None, *_times(fields), speaker, line=number), _words(fields)


def _words(fields: Mapping[str, Any]) -> list[Segment]:
    """The timed words of a segment or a response. They keep their segment's speaker."""
    listed = fields.get("words")
    return [
        Segment(text.strip(), None, *_times(word))
        for word in (listed if isinstance(listed, list) else ())
        if isinstance(word, dict) and isinstance(text := word.get("word", word.get("text")), str)
    ]


def _timed_by_list(segments: list[Segment], words: list[Segment]) -> list[Segment]:
    """OpenAI's API lists the words beside the segments, and not within them."""
    if any(segment.speaker for segment in segments):
        return [piece for segment in segments for piece in timed(segment, [])]
    return timed(Segment(join_words(segment.text.strip() for segment in segments)), words)


def _splits_words(texts: list[str]) -> bool:
    """Whether the pieces are about a word long, and some follow another without a space."""
    if 2 * sum(" " in text.strip() for text in texts) > len(texts):
        return False
    seams = [(one[-1], other[0]) for one, other in pairwise(filter(None, texts))]
    spaced = [one.isspace() or other.isspace() for one, other in seams]
    if any(spaced):
        return not all(spaced)
    return not all(needs_space(*seam) for seam in seams)


def _pieces(value: Any) -> list[Any]:
    candidates = [value, *(members(value).get(name) for name in _LISTS)]
    return next((found for found in candidates if isinstance(found, list)), [])


def _times(fields: Mapping[str, Any]) -> tuple[float | None, float | None]:
    if "start" in fields:
        return seconds(fields["start"]), seconds(fields.get("end"))
    span = fields.get("timestamp")
    if isinstance(span, list) and len(span) == 2:
        return seconds(span[0]), seconds(span[1])
    offsets = members(fields.get("offsets"))  # in milliseconds
    start, end = seconds(offsets.get("from")), seconds(offsets.get("to"))
    return start and start / 1000, end and end / 1000
