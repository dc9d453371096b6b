"""Rev's NLP format (fstalign's docs/NLP-Format.md): a token on each line, parted by bars."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source, seconds


def recognize(source: Source) -> Fit:
    titles = source.head[:5]
    return Fit.CERTAIN if any(map(_header, titles)) else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    lines = enumerate(source.lines(), 1)
    names = next((names for _, line in lines if (names := _header(line))), None)
    if names is None:
        raise source.error("the header is missing. It starts: token|speaker|ts|endTs|punctuation")
    for number, line in lines:
        cells = [cell.strip() for cell in line.split("|")]
        if not any(cells):
            continue
        row = dict(zip(names, cells, strict=False))
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise source.error(f"the row has {len(cells)} fields, not {len(names)}.", number)
        text = row.get("prepunctuation", "") + row["token"] + row.get("punctuation", "")
        start, end = seconds(row.get("ts")), seconds(row.get("endts"))
        tags = {name: row[name] for name in ("tags", "wer_tags") if row.get(name, "").strip("[]")}
        speaker = row["speaker"] or None
        yield Segment(text, None, start, end, speaker, columns=tags or None, line=number)


def _header(line: str) -> list[str] | None:
    names = [name.strip().lower() for name in line.rstrip("| ").split("|", 30)]
    return names if {"token", "speaker"} <= set(names) else None
