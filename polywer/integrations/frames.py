"""Reads and extends a batch of rows, in whichever library's type it came."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

from polywer.errors import InputError


def column_names(batch: Any) -> list[str]:
    if _is_arrow(batch):
        return list(batch.column_names)
    if _is(batch, "pandas", "DataFrame") or _is(batch, "polars", "DataFrame"):
        return list(batch.columns)
    if isinstance(batch, Mapping):
        return list(batch)
    raise InputError(
        "a batch is an Arrow table or record batch, a pandas or polars DataFrame, or a dict of "
        f"columns, not a {type(batch).__name__}."
    )


def with_columns(batch: Any, columns: Mapping[str, Any]) -> Any:
    """A new batch of the same type. The columns are NumPy arrays, with objects for text."""
    if _is_arrow(batch):
        arrow = sys.modules["pyarrow"]
        for name, column in columns.items():
            kind = arrow.string() if column.dtype == object else None
            batch = batch.append_column(name, arrow.array(column, kind))
        return batch
    if _is(batch, "pandas", "DataFrame"):
        return batch.assign(**columns)
    if _is(batch, "polars", "DataFrame"):
        polars = sys.modules["polars"]
        return batch.with_columns(
            polars.Series(name, column.tolist(), polars.String)
            if column.dtype == object
            else polars.Series(name, column)
            for name, column in columns.items()
        )
    # Hugging Face's batches decode a column, such as audio, when it is read. Their `|` reads none.
    return (batch if hasattr(batch, "__or__") else dict(batch)) | dict(columns)


def _is_arrow(batch: Any) -> bool:
    return _is(batch, "pyarrow", "Table") or _is(batch, "pyarrow", "RecordBatch")


def _is(batch: Any, library: str, name: str) -> bool:
    """Checks the type without importing the library: if it is not loaded, the answer is no."""
    return isinstance(batch, getattr(sys.modules.get(library), name, ()))
