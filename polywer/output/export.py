"""Columns of data as rows, a data frame or a file."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from polywer.errors import PluginError, SettingsError
from polywer.sources.options import PathLike
from polywer.support.terminal import printable_lines

# Columns of equal length, by name.
Data: TypeAlias = dict[str, list[Any]]

# A spreadsheet may run a cell that starts with one of these signs, even after a space.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def columns_of(rows: Sequence[Mapping[str, Any]]) -> Data:
    """A row that lacks a key has None in that column."""
    names = dict.fromkeys(chain.from_iterable(rows))
    return {name: [row.get(name) for row in rows] for name in names}


def rows_of(data: Data) -> list[dict[str, Any]]:
    return [dict(zip(data, values, strict=True)) for values in zip(*data.values(), strict=True)]


def csv_text(data: Data) -> str:
    """Text is quoted, and an apostrophe goes before any that a spreadsheet would run."""

    @cache
    def inert(text: str) -> str:
        return ("'" if _FORMULA.match(text) else "") + printable_lines(text)

    columns = (
        [inert(value) if isinstance(value, str) else value for value in (name, *values)]
        for name, values in data.items()
    )
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def data_frame(library: str, data: Data) -> Any:
    """A data frame of "pandas" or "polars"."""
    return _library(library).DataFrame(data)


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise PluginError(f"this needs the library {package}. Run: pip install {package}") from None


def _write_csv(data: Data, stream: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads the file in the system's code page.
    stream.write(csv_text(data).encode("utf-8-sig"))


def _write_json_lines(data: Data, stream: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    stream.writelines(f"{encode(row)}\n".encode() for row in rows_of(data))


def _write_parquet(data: Data, stream: IO[bytes]) -> None:
    _library("pyarrow.parquet").write_table(_library("pyarrow").table(data), stream)


_WRITERS = {".csv": _write_csv, ".jsonl": _write_json_lines, ".parquet": _write_parquet}


def writer_for(path: PathLike) -> Callable[[Data, IO[bytes]], None]:
    """Call it before long work, to fail early."""
    writer = _WRITERS.get(Path(path).suffix.lower())
    if writer is None:
        raise SettingsError(f"{path}: end the name in one of {', '.join(_WRITERS)}.")
    if writer is _write_parquet:
        _library("pyarrow.parquet")
    return writer
