"""The file formats. Each is a module with `read`, imported on first use.

A format that always opens in the same way has its signature here. Any other has `recognize` in its
module.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from polywer.plugin import Fit, Reader, Shape, hookimpl

if TYPE_CHECKING:
    from polywer.plugin import Source

# In the order in which they are tried: those whose JSON keys are least distinctive come last.
SERVICES = {
    "aws": "Amazon Transcribe",
    "azure": "Azure AI Speech",
    "deepgram": "Deepgram",
    "speechmatics": "Speechmatics",
    "ibm": "IBM Watson",
    "google": "Google Speech-to-Text",
    "revai": "Rev AI",
    "gladia": "Gladia",
    "elevenlabs": "ElevenLabs",
    "openai": "OpenAI",
    "assemblyai": "AssemblyAI",
    "vosk": "Vosk",
}
# The declaration, comments and document type that may stand before an XML file's root.
_XML = r"(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?>\s*)*+<(?:\w+:)?"
_SIGNATURES = {
    "vtt": r"(?i)WEBVTT(?:[ \t\n]|$)",
    "sbv": r"\d+:\d\d:\d\d\.\d+ ?, ?\d+:\d\d:\d\d\.\d+\s*\n",
    "ass": r"(?i)\[Script Info\]|\[V4\+? Styles\]|\[Events\]\s*Format:",
    "ttml": rf"{_XML}tt[\s>]",
    "sami": rf"(?i){_XML}SAMI[\s>]",
    "scc": "Scenarist_SCC",
    "youtube-xml": rf"{_XML}(?:timedtext[\s>]|transcript>\s*<(?:text |/transcript))",
    "youtube-json": r'\{\s*"(?:wireMagic"|(?:events|pens)".*"(?:tStartMs|segs)")'
    r'|\[\s*\{\s*"text":\s*"(?:[^"\\]|\\.)*+",\s*"start":[^,]*,\s*"duration":[^,]*\}',
    "textgrid": r'(?:File type = )?"ooTextFile',
    "elan": rf"{_XML}ANNOTATION_DOCUMENT[\s>]",
    "chat": r"@(?:UTF8\b|Begin\b|(?:Font|PID|Languages|Participants):)",
}
# Each format has one of these characters near its start. A file that lacks them is not worth
# importing the module or compiling the signature for.
_TELLTALES = {
    **dict.fromkeys(["whisper-json", "youtube-json", "seglst", "lhotse", "jsonl", "json"], "{["),
    **dict.fromkeys(["ttml", "sami", "youtube-xml", "elan"], "<"),
    **{"srt": ">→", "ass": "[", "lrc": "[", "chat": "@", "icefall": "="},
}
# The first bytes of each binary format. Word and Excel files are zip archives, or else are refused.
_MAGIC = {
    "stl": rb"(?s)...STL\d\d\.01",
    "parquet": rb"PAR1\x15",
    **dict.fromkeys(["docx", "xlsx"], rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
}
_SIGNATURE_CHARACTERS = 10_000


@hookimpl
def polywer_readers() -> Iterable[Reader]:
    yield _reader("text", "plain text, without timestamps and speaker labels", "lines")
    yield _reader("verbatim", "plain text, every character as it stands", "lines")
    yield _reader("markdown", "Markdown transcripts", "document", ".md .markdown")
    yield _reader("docx", "Word transcripts", "document", ".docx")
    yield _reader("srt", "SubRip subtitles", "document", ".srt")
    yield _reader("vtt", "WebVTT subtitles and rolling captions", "document", ".vtt")
    yield _reader("sbv", "YouTube's SBV subtitles", "document", ".sbv")
    yield _reader("ass", "SubStation Alpha subtitles", "document", ".ass .ssa")
    yield _reader("ttml", "TTML, DFXP and EBU-TT subtitles", "document", ".ttml .dfxp .itt")
    yield _reader("sami", "SAMI captions", "document", ".smi .sami")
    yield _reader("scc", "Scenarist's CEA-608 captions", "document", ".scc")
    yield _reader("stl", "EBU STL subtitles", "document", ".stl")
    yield _reader("lrc", "timed lyrics", "document", ".lrc")
    yield _reader("youtube-xml", "YouTube's captions in XML", "document", ".srv1 .srv2 .srv3")
    yield _reader("youtube-json", "YouTube's captions in json3", "document", ".json3")
    yield _reader("textgrid", "Praat's TextGrid", "document", ".textgrid")
    yield _reader("elan", "ELAN's annotations", "document", ".eaf")
    yield _reader("chat", "TalkBank's CHAT transcripts", "document", ".cha")
    for name, title in SERVICES.items():
        yield Reader(
            name=name,
            summary=f"the JSON of {title}",
            recognize=partial(_recognize_service, name),
            read=partial(_call, "services", "read", name),
        )
    yield _reader("whisper-json", "Whisper's JSON output", "document")
    yield _reader("whisper-tsv", "Whisper's TSV output", "document")
    yield _reader("nlp", "Rev's token lists", "document", ".nlp")
    yield _reader("kaldi", "an id and a text on each line", "utterances")
    yield _reader("trn", "sclite's text and (id) on each line", "utterances", ".trn")
    yield _reader("stm", "sclite's timed segments", "turns", ".stm")
    yield _reader("ctm", "sclite's timed words", "words", ".ctm")
    yield _reader("seglst", "timed segments of meetings, in JSON", "turns", ".seglst")
    yield _reader("lhotse", "Lhotse's cuts", "table")
    yield _reader("icefall", "icefall's recogs, with both sides", "table")
    yield _reader("jsonl", "a table in JSON Lines, or a NeMo manifest", "table", ".jsonl .ndjson")
    yield _reader("json", "a table in JSON", "table", ".json")
    yield _reader("csv", "a table with commas, semicolons or bars", "table", ".csv")
    yield _reader("tsv", "a table with tabs", "table", ".tsv .tab")
    yield _reader("xlsx", "a table in an Excel workbook", "table", ".xlsx .xlsm")
    yield _reader("parquet", "a table in Parquet", "table", ".parquet")


def _reader(name: str, summary: str, shape: Shape, suffixes: str = "") -> Reader:
    return Reader(
        name=name,
        summary=summary,
        shape=shape,
        suffixes=suffixes.split(),
        binary=name in _MAGIC,
        recognize=partial(_recognize, name),
        read=partial(_call, name, "read"),
    )


def _recognize(name: str, source: Source) -> Fit:
    if name in _MAGIC:
        if not re.match(_MAGIC[name], source.magic):
            return Fit.NO
        is_own = name not in ("docx", "xlsx") or _call("common.office", "format_of", source) == name
        return Fit.CERTAIN if is_own else Fit.NO
    if name in _TELLTALES and not any(map(_opening(source).__contains__, _TELLTALES[name])):
        return Fit.NO
    if name in _SIGNATURES:
        return Fit.CERTAIN if re.match(_SIGNATURES[name], _opening(source), re.DOTALL) else Fit.NO
    return Fit(_call(name, "recognize", source))


def _recognize_service(name: str, source: Source) -> Fit:
    is_own = _opening(source)[:1] in "{[" and _call("services", "identify", source) == name
    return Fit.CERTAIN if is_own else Fit.NO


def _opening(source: Source) -> str:
    if "opening" not in source.memo:
        lines = (line[:_SIGNATURE_CHARACTERS] for line in source.head)
        source.memo["opening"] = "\n".join(lines).lstrip()[:_SIGNATURE_CHARACTERS]
    return str(source.memo["opening"])


def _call(name: str, function: str, *arguments: Any) -> Any:
    return getattr(_module(name), function)(*arguments)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")
