"""Parquet. `line` is the row's number. Audio in the file is never loaded."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Fit, PluginError, Segment, Source
from polywer_plugins.readers.common.office import damage_explained

_BATCH_ROWS = 4096


def recognize(source: Source) -> Fit:
    return Fit.CERTAIN if source.magic.startswith(b"PAR1\x15") else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    try:
        from pyarrow import parquet
    except ImportError:
        raise PluginError(
            f"{source.name}: reading Parquet needs the library pyarrow. Run: pip install pyarrow"
        ) from None
    with damage_explained(source, "Parquet"), source.open() as stream:
        file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        wanted = [path for field in file.schema_arrow if (path := _path(field))]
        number = 0
        for batch in file.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False):
            columns = [_cells(column) for column in batch.columns]
            for cells in zip(*columns, strict=True):
                number += 1
                row = dict(zip(batch.schema.names, cells, strict=True))
                yield Segment("", columns=row, line=number)


def _path(field: Any) -> str | None:
    """What to load of a column: of Hugging Face's audio columns, only the file's name."""
    from pyarrow import types

    if types.is_struct(field.type):
        return f"{field.name}.path" if field.type.get_field_index("path") >= 0 else None
    if _is_list(field.type) and _is_text(field.type.value_type):
        return str(field.name)
    is_bytes = types.is_binary(field.type) or types.is_large_binary(field.type)
    return None if is_bytes or types.is_nested(field.type) else str(field.name)


def _is_text(kind: Any) -> bool:
    from pyarrow import types

    return bool(types.is_string(kind) or types.is_large_string(kind))


def _is_list(kind: Any) -> bool:
    from pyarrow import types

    return bool(types.is_list(kind) or types.is_large_list(kind))


def _cells(column: Any) -> list[Any]:
    from pyarrow import types

    if types.is_struct(column.type):
        column = column.field("path")
    values: list[Any] = column.to_pylist()
    if _is_text(column.type) or _is_list(column.type):
        return values
    # NaN, which differs from itself, is how pandas marks a missing value.
    return [None if value is None or value != value else str(value) for value in values]
