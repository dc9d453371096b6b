"""Reads a locale's folder, and merges its tables over its parent's."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict

import rtoml

from polywer.errors import SettingsError, unknown
from polywer.support.messages import faults_in
from polywer.support.schema import check_data

FORMAT = 1
# The table that holds the data of each kind of component.
TABLES = {"normalizer": "steps", "tokenizer": "tokenizers", "metric": "metrics"}


class ListEdits(TypedDict, total=False):
    """A table that stands for a list, and changes the parent's."""

    remove: Any
    add: Any
    before: dict[str, Any]
    after: dict[str, Any]


class _Profile(TypedDict, total=False):
    steps: list[str] | ListEdits
    units: dict[Literal["word", "character", "grapheme"], str]
    options: dict[str, Any]
    costs: str
    summary: str


class _Check(TypedDict, total=False):
    optional_marks: str


class _LocaleFile(TypedDict, total=False):
    format: int
    name: str
    parent: str
    written_in: list[str]
    reserved: bool
    regions: list[str] | ListEdits
    main: str
    default_metrics: list[str] | ListEdits
    spaced: bool
    units: dict[Literal["word", "character", "grapheme"], str]
    profiles: dict[str, _Profile]
    scripts: dict[str, dict[str, Any]]
    steps: dict[str, dict[str, Any]]
    tokenizers: dict[str, dict[str, Any]]
    metrics: dict[str, dict[str, Any]]
    check: _Check


def merged(base: Mapping[str, Any], over: Mapping[str, Any], key: str = "") -> dict[str, Any]:
    """Tables merge key by key, a table of `ListEdits` changes a list, and other values replace."""
    result = dict(base)
    for name, value in over.items():
        old = result.get(name)
        if isinstance(value, dict) and isinstance(old, dict):
            value = merged(old, value, f"{key}{name}.")
        elif isinstance(old, list | tuple | str) and is_edit(value):
            value = _edited(_as_list(old) if old else [], value, f"{key}{name}")
        result[name] = value
    return result


def is_edit(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and value.keys() <= ListEdits.__optional_keys__


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _edited(items: list[Any], edits: Mapping[str, Any], key: str) -> list[Any]:
    def find(item: Any, edit: str) -> int:
        if item not in items:
            raise SettingsError(f"{key}.{edit}: {unknown('item', item, set(map(str, items)))}")
        return items.index(item)

    for item in _as_list(edits.get("remove", [])):
        find(item, "remove")
        items = [other for other in items if other != item]
    items += _as_list(edits.get("add", []))
    for edit in (name for name in edits if name in ("before", "after")):
        if not isinstance(edits[edit], dict):
            raise SettingsError(f'{key}.{edit}: write it as {edit}.OLD = "NEW".')
        for neighbour, new in edits[edit].items():
            at = find(neighbour, edit) + (edit == "after")
            items[at:at] = _as_list(new)
    return items


def _toml_files(folder: Path) -> list[Path]:
    # Editors and macOS leave hidden companions, such as ._locale.toml.
    return sorted(path for path in folder.glob("*.toml") if not path.name.startswith("."))


def read_folder(folder: Path) -> dict[str, str]:
    """The text of each of a locale's data files, by name."""
    if not os.path.isdir(folder):  # noqa: PTH112 (Path raises on long names)
        raise SettingsError(
            f"{folder} is not a locale: there is no such folder, so no locale.toml."
        )
    if misnamed := next(folder.glob("*.toml.txt"), None):
        raise SettingsError(f"{misnamed} would not be read. Take .txt off its name.")
    if not (folder / "locale.toml").is_file():
        raise SettingsError(f"{folder} is not a locale: it has no locale.toml.")
    paths = (path for path in _toml_files(folder) if not path.name.endswith("cases.toml"))
    return {path.name: _read(path) for path in paths}


def case_files(folder: Path) -> list[Path]:
    return [path for path in _toml_files(folder) if path.name.endswith("cases.toml")]


def read_toml(path: Path) -> dict[str, Any]:
    return _parse(path, _read(path))


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SettingsError(f"{path}: cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path}: not in UTF-8, as TOML must be. Save it as UTF-8.") from error


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return rtoml.loads(text)
    except ValueError as error:
        raise SettingsError(f"{path}: not valid TOML: {error}.") from error


def parse_files(folder: Path, texts: Mapping[str, str]) -> dict[Path, dict[str, Any]]:
    """The table in each of a locale's data files, in the order in which they merge."""
    tables = {folder / name: _parse(folder / name, texts[name]) for name in sorted(texts)}
    for path, table in tables.items():
        if table.get("format", FORMAT) != FORMAT:
            raise SettingsError(f"{path}: format {table['format']} needs a newer polywer.")
    return tables


def check_files(files: Mapping[Path, Mapping[str, Any]]) -> None:
    """Checks the keys and types of each file by itself. Components check their own tables."""
    for path, table in files.items():
        check_file(path, table, _LocaleFile)


def check_file(path: Path, table: Mapping[str, Any], schema: Any) -> None:
    with faults_in(path):
        check_data(table, schema)


def has_path(table: Mapping[str, Any], keys: Iterable[str]) -> bool:
    """Whether nested tables have a value at this path."""
    found: Any = table
    for key in keys:
        if not isinstance(found, dict) or key not in found:
            return False
        found = found[key]
    return True


def depth_of(table: Any, message: str) -> int:
    """How many keys of the dotted path at the start of a message these nested tables hold."""
    if not isinstance(table, dict):
        return 0
    # A key may hold dots itself, so the path cannot simply be split.
    depths = [
        1 + depth_of(value, message[len(written) + 1 :])
        for key, value in table.items()
        for written in (key, repr(key))
        if message.startswith((f"{written}.", f"{written}:", f"{written} "))
    ]
    return max(depths, default=0)
