"""One short transcript in every format, and ways to score files that a test writes."""

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

import polywer
from tests import format_samples

REFERENCES = [
    "Good morning, and welcome to the café.",
    'She said "yes" to 42 of them.',
    "We ship on Monday; nobody objects.",
    "That is all for today.",
]
HYPOTHESES = [
    "good morning and welcome to the café",
    "she said yes to 42 of then",
    "we ship Monday nobody objects",
    "that is all for you today",
]
# Substitutions, deletions, insertions and reference length, in words.
COUNTS = (1, 1, 1, 25)

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def counts(*paths, **options):
    options = {"locale": "und", "profile": "basic", "metrics": ["wer"]} | options
    (result,) = polywer.score_files(*paths, **options)
    score = result["wer"]
    return score.substitutions, score.deletions, score.insertions, score.length


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def texts(folder, name, content, **options):
    return [segment.text for segment in polywer.read(write(folder, name, content), **options)]


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def json_lines(rows):
    return lines(json.dumps(row, ensure_ascii=False) for row in rows)


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def docx(body):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as files:
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        files.writestr("word/document.xml", document)
    return data.getvalue()


def run(text):
    return f"<w:r><w:t>{escape(text)}</w:t></w:r>"


def xlsx(rows, change=lambda book: None):
    import openpyxl

    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


def parquet(rows):
    import pyarrow
    import pyarrow.parquet

    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), data)
    return data.getvalue()


def _each(template):
    """The template filled in for each text, where text n lasts from second n to n + 1."""
    return lambda side: "".join(
        template.format(n=n, end=n + 1, text=text, who=("Ana", "Ben")[n % 2])
        for n, text in enumerate(side, 1)
    )


def _timed(side):
    return [{"start": n, "end": n + 1.0, "text": text} for n, text in enumerate(side, 1)]


def _words(side):
    return [
        (n + place / 10, word)
        for n, text in enumerate(side, 1)
        for place, word in enumerate(text.split())
    ]


# Each format's file name, and how to write one side in it.
DOCUMENTS = {
    "text": ("a.txt", _each("[00:00:0{n}] {who}: {text}\n")),
    "markdown": ("a.md", lambda side: "# Review\n\n" + _each("**{who}:** {text}\n\n")(side)),
    "docx": ("a.docx", lambda side: docx("".join(f"<w:p>{run(text)}</w:p>" for text in side))),
    "srt": ("a.srt", _each("{n}\n00:00:0{n},000 --> 00:00:0{end},000\n<i>{text}</i>\n\n")),
    "vtt": (
        "a.vtt",
        lambda side: (
            "WEBVTT\n\n" + _each("c{n}\n00:0{n}.000 --> 00:0{end}.000\n<v {who}>{text}\n\n")(side)
        ),
    ),
    "whisper-json": (
        "a.json",
        lambda side: json.dumps({"text": " ".join(side), "segments": _timed(side)}),
    ),
    "whisper-tsv": (
        "a.tsv",
        lambda side: "start\tend\ttext\n" + _each("{n}000\t{end}000\t{text}\n")(side),
    ),
    "nlp": (
        "a.nlp",
        lambda side: (
            "token|speaker|ts|endTs|punctuation|case|tags\n"
            + lines(f"{word}|1|{time}|{time}|||" for time, word in _words(side))
        ),
    ),
    "stm": ("a.stm", _each("call A {who} {n}.0 {end}.0 <o,f0> {text}\n")),
    "ctm": (
        "a.ctm",
        lambda side: lines(f"call A {time} 0.05 {word} 0.9" for time, word in _words(side)),
    ),
    "seglst": (
        "a.json",
        lambda side: json.dumps(
            [
                {
                    "session_id": "call",
                    "speaker": "Ana",
                    "start_time": n,
                    "end_time": n + 1,
                    "words": text,
                }
                for n, text in enumerate(side, 1)
            ]
        ),
    ),
}
DOCUMENTS |= format_samples.SERVICES | format_samples.TIMED_FILES
UTTERANCES = {
    "lhotse": ("a.jsonl", format_samples.lhotse),
    "kaldi": ("a.txt", _each("utt_{n} {text}\n")),
    "trn": ("a.trn", _each("{text} (utt_{n})\n")),
}
ROWS = [
    {"id": f"utt_{n}", "reference": reference, "hypothesis": hypothesis}
    for n, (reference, hypothesis) in enumerate(zip(REFERENCES, HYPOTHESES, strict=True), 1)
]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
TABLES = {
    "icefall": ("a.txt", lambda: format_samples.icefall(REFERENCES, HYPOTHESES)),
    "jsonl": ("a.jsonl", lambda: json_lines(ROWS)),
    "json": ("a.json", lambda: json.dumps(ROWS, indent=2)),
    "csv": ("a.csv", lambda: delimited(GRID)),
    "tsv": ("a.tsv", lambda: lines("\t".join(row) for row in GRID)),
    "xlsx": ("a.xlsx", lambda: xlsx(GRID)),
    "parquet": ("a.parquet", lambda: parquet(ROWS)),
}
FORMATS = [*DOCUMENTS, *UTTERANCES, *TABLES]


def sample(name):
    """The format's file name, its content, and the reference that goes with it, if it needs one."""
    if name in TABLES:
        return TABLES[name][0], TABLES[name][1](), None
    file, make = (DOCUMENTS | UTTERANCES)[name]
    reference = UTTERANCES["kaldi"][1](REFERENCES) if name in UTTERANCES else lines(REFERENCES)
    return file, make(HYPOTHESES), reference


def with_reference(folder, name, content, reference):
    """The paths to score."""
    first = [write(folder, "reference.txt", reference)] if reference else []
    return [*first, write(folder, name, content)]
