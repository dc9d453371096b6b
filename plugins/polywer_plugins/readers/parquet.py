"""Parquet. `line` is the row's number. Audio in the file is never loaded."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import PluginError, Segment, Source
from polywer_plugins.readers.common.office import damage_explained

_BATCH_ROWS = 4096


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
            for row in batch.to_pylist():
                number += 1
                yield Segment("", columns={name: _cell(row[name]) for name in row}, line=number)


def _path(field: Any) -> str | None:
    """What to load of a column: of Hugging Face's audio columns, only the file's name."""
    from pyarrow import types

    kind = field.type
    if types.is_struct(kind):
        return f"{field.name}.path" if kind.get_field_index("path") >= 0 else None
    if types.is_list(kind) or types.is_large_list(kind):
        is_wanted = types.is_string(kind.value_type) or types.is_large_string(kind.value_type)
    else:
        is_wanted = not (types.is_nested(kind) or "binary" in str(kind))
    return str(field.name) if is_wanted else None


def _cell(value: Any) -> str | list[str] | None:
    if isinstance(value, dict):
        value = value["path"]
    if isinstance(value, str | list):
        return value
    # NaN, which differs from itself, is how pandas marks a missing value.
    return None if value is None or value != value else str(value)
