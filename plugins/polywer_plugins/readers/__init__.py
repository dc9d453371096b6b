"""The file formats. Each is a module with `read`, imported on first use.

A format that always opens in the same way gives that `signature` here. Any other has `recognize` in
its module.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from polywer.plugin import Fit, Reader, Shape, Source, hookimpl

# In the order in which they are tried: those with the plainest members come last.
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
_SIGNATURE_CHARACTERS = 10_000


@hookimpl
def polywer_readers() -> Iterable[Reader]:
    yield _reader("text", "plain text, without timestamps and speaker labels", "lines")
    yield _reader("verbatim", "plain text, every character as it stands", "lines")
    yield _reader("markdown", "Markdown transcripts", "document", ".md .markdown")
    yield _reader("docx", "Word transcripts", "document", ".docx", binary=True)
    yield _reader("srt", "SubRip subtitles", "document", ".srt")
    yield _reader("vtt", "WebVTT subtitles and rolling captions", "document", ".vtt")
    yield _signed("sbv", "YouTube's SBV subtitles", ".sbv", r"(?:\d+:\d\d:\d\d\.\d+,?){2}\s*\n")
    yield _signed(
        "ass", "SubStation Alpha subtitles", ".ass .ssa", r"(?i)\[Script Info\]|\[Events\]"
    )
    yield _signed("ttml", "TTML, DFXP and EBU-TT subtitles", ".ttml .dfxp .itt", rf"{_XML}tt[\s>]")
    yield _signed("sami", "SAMI captions", ".smi .sami", rf"(?i){_XML}SAMI[\s>]")
    yield _signed("scc", "Scenarist's CEA-608 captions", ".scc", "Scenarist_SCC")
    yield _reader("stl", "EBU STL subtitles", "document", binary=True)
    yield _reader("lrc", "timed lyrics", "document", ".lrc")
    yield _signed(
        "youtube-xml",
        "YouTube's captions in XML",
        ".srv1 .srv2 .srv3",
        rf"{_XML}(?:timedtext[\s>]|transcript>\s*<(?:text |/transcript))",
    )
    yield _signed(
        "youtube-json", "YouTube's captions in json3", ".json3", r'\{.*"(?:wireMagic|tStartMs)"\s*:'
    )
    yield _signed("textgrid", "Praat's TextGrid", ".textgrid", r'(?:File type = )?"ooTextFile')
    yield _signed("elan", "ELAN's annotations", ".eaf", rf"{_XML}ANNOTATION_DOCUMENT[\s>]")
    yield _signed("chat", "TalkBank's CHAT transcripts", ".cha", r"@(?:UTF8|Begin|Font:|PID:)")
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
    yield _signed(
        "lhotse",
        "Lhotse's cuts",
        "",
        r'[\[{].*"supervisions"\s*:\s*\[\s*(?:\]|\{[^{}]*"recording_id")',
        "table",
    )
    yield _signed(
        "icefall",
        "icefall's recogs, with both sides",
        "",
        r"[^\n]*?:\s+ref=[^\n]*+\s+[^\n]*?:\s+hyp=",
        "table",
    )
    yield _reader("jsonl", "a table in JSON Lines, or a NeMo manifest", "table", ".jsonl .ndjson")
    yield _reader("json", "a table in JSON", "table", ".json")
    yield _reader("csv", "a table with commas, semicolons or bars", "table", ".csv")
    yield _reader("tsv", "a table with tabs", "table", ".tsv .tab")
    yield _reader("xlsx", "a table in an Excel workbook", "table", ".xlsx .xlsm", binary=True)
    yield _reader("parquet", "a table in Parquet", "table", ".parquet", binary=True)


def _reader(
    name: str, summary: str, shape: Shape, suffixes: str = "", *, binary: bool = False
) -> Reader:
    return Reader(
        name=name,
        summary=summary,
        shape=shape,
        suffixes=suffixes.split(),
        binary=binary,
        recognize=partial(_call, name, "recognize"),
        read=partial(_call, name, "read"),
    )


def _signed(
    name: str, summary: str, suffixes: str, signature: str, shape: Shape = "document"
) -> Reader:
    def recognize(source: Source) -> Fit:
        opening = _opening(source)
        # Most files open with a word, and need not pay for compiling these patterns.
        if "<" in signature and not opening.startswith("<"):
            return Fit.NO
        return Fit.CERTAIN if re.match(signature, opening, re.DOTALL) else Fit.NO

    return replace(_reader(name, summary, shape, suffixes), recognize=recognize)


def _recognize_service(name: str, source: Source) -> Fit:
    is_own = _opening(source)[:1] in "{[" and _call("services", "identify", source) == name
    return Fit.CERTAIN if is_own else Fit.NO


def _opening(source: Source) -> str:
    if "opening" not in source.memo:
        lines = (line[:_SIGNATURE_CHARACTERS] for line in source.head)
        source.memo["opening"] = "\n".join(lines).lstrip()[:_SIGNATURE_CHARACTERS]
    return str(source.memo["opening"])


def _call(name: str, function: str, *arguments: Any) -> Any:
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    return getattr(module, function)(*arguments)
