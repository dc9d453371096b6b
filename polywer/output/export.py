"""A row for each utterance, as a file or a data frame."""

from __future__ import annotations

import csv
import io
import json
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import IO, Any, TypeAlias

from polywer.errors import PluginError, SettingsError
from polywer.output.files import open_output
from polywer.scoring.results import Result
from polywer.scoring.scores import COUNTS
from polywer.scoring.utterances import Utterance
from polywer.support.terminal import printable_lines
from polywer.values.segments import Segment

Row: TypeAlias = dict[str, Any]
_PathLike: TypeAlias = str | os.PathLike[str]

# A spreadsheet may run a cell that starts with one of these signs, even after a space.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_LARGEST_EXACT_INTEGER = 2**53


def utterance_rows(results: Iterable[Result]) -> list[Row]:
    """Every row has the same keys, and each column holds one type, or None."""
    rows, given = [], []
    for result in results:
        for utterance in result.utterances:
            rows.append(_row(result, utterance))
            given.append(utterance.pair.columns or {})
    ours = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [row.get(name) for row in rows] for name in ours}
    for name in dict.fromkeys(name for cells in given for name in cells):
        values = [cells.get(name) for cells in given]
        # The input's own columns follow, but for those that are there already.
        if not any(
            _repeats(values, columns.get(ours)) for ours in (name, "reference", "hypothesis")
        ):
            while name in columns:
                name = f"input_{name}"
            columns[name] = values
    cleaned = zip(*map(_of_one_type, columns.values()), strict=True)
    names = list(map(_encodable, columns))
    return [dict(zip(names, values, strict=True)) for values in cleaned]


def _row(result: Result, utterance: Utterance) -> Row:
    pair = utterance.pair
    segments = pair.reference_segments or [Segment("")]
    speakers = {segment.speaker for segment in segments}
    row: Row = {
        "system": result.system,
        "locale": result.locale,
        **({"dataset": result.dataset} if result.dataset else {}),
        "id": pair.id,
        "file": pair.reference_file,
        "line": segments[0].line,
        "start": segments[0].start,
        "end": segments[-1].end,
        "speaker": speakers.pop() if len(speakers) == 1 else None,
        "reference": pair.reference,
        "hypothesis": pair.hypothesis,
        "reference_scored": utterance.reference,
        "hypothesis_scored": utterance.hypothesis,
    }
    for metric in result:
        score = utterance[metric]
        counts = {name: getattr(score, name) for name in COUNTS} if score.has_counts else {}
        row[metric] = score.rate
        # A tally would take a column for each of its keys.
        sums = {name: value for name, value in score.sums.items() if ":" not in name}
        row |= {f"{metric}_{name}": value for name, value in (counts | sums).items()}
        row[f"{metric}_signature"] = score.signature
    return row


def _repeats(values: Sequence[Any], column: Sequence[Any] | None) -> bool:
    return column is not None and all(
        value is None or value == other or str(value) == other
        for value, other in zip(values, column, strict=True)
    )


def _of_one_type(values: Sequence[Any]) -> list[Any]:
    values = [None if isinstance(v, float) and not math.isfinite(v) else v for v in values]
    present = [value for value in values if value is not None]
    types = set(map(type, present))
    if types <= {int, float} and all(abs(value) <= _LARGEST_EXACT_INTEGER for value in present):
        return [value if value is None or len(types) == 1 else float(value) for value in values]
    if types == {bool}:
        return values
    return [None if value is None else _encodable(_as_text(value)) for value in values]


def _as_text(value: Any) -> str:
    nested = isinstance(value, list | dict)
    return json.dumps(value, ensure_ascii=False, default=str) if nested else str(value)


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """Text is quoted, and an apostrophe goes before any that a spreadsheet would run."""

    def inert(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return ("'" if _FORMULA.match(value) else "") + printable_lines(value)

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(inert, row) for row in rows[:1])
    writer.writerows(map(inert, row.values()) for row in rows)
    return text.getvalue()


def frame(library: str, rows: Sequence[Mapping[str, Any]]) -> Any:
    """A data frame of "pandas" or "polars"."""
    return _library(library).DataFrame(_columns(rows))


def _columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    return {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise PluginError(f"this needs the library {package}. Run: pip install {package}") from None


def _write_csv(rows: Sequence[Row], stream: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads the file in the system's code page.
    stream.write(csv_text(rows).encode("utf-8-sig"))


def _write_json_lines(rows: Sequence[Row], stream: IO[bytes]) -> None:
    stream.writelines(f"{json.dumps(row, ensure_ascii=False)}\n".encode() for row in rows)


def _write_parquet(rows: Sequence[Row], stream: IO[bytes]) -> None:
    _library("pyarrow.parquet").write_table(_library("pyarrow").table(_columns(rows)), stream)


_WRITERS = {".csv": _write_csv, ".jsonl": _write_json_lines, ".parquet": _write_parquet}


def writer_for(path: _PathLike) -> Callable[[Sequence[Row], IO[bytes]], None]:
    """Call it before long work, to fail early."""
    writer = _WRITERS.get(Path(path).suffix.lower())
    if writer is None:
        raise SettingsError(f"{path}: end the name in one of {', '.join(_WRITERS)}.")
    if writer is _write_parquet:
        _library("pyarrow.parquet")
    return writer


def export(results: Iterable[Result], path: _PathLike, inputs: Iterable[_PathLike] = ()) -> None:
    """Writes the rows in the format that the name ends in, but never over a file behind them."""
    write, results = writer_for(path), list(results)
    pairs = (utterance.pair for result in results for utterance in result.utterances)
    files = {file for pair in pairs for file in (pair.reference_file, pair.hypothesis_file) if file}
    with open_output(path, [*inputs, *files]) as stream:
        write(utterance_rows(results), stream)
