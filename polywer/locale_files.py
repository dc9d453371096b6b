"""Reads a locale's folder into one table."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polywer.errors import SettingsError, unknown

FORMAT = 1
_KEYS: Mapping[str, type] = {
    "format": int,
    "name": str,
    "parent": str,
    "main": str,
    "default_metrics": list,
    "spaced": bool,
    "units": dict,
    "profiles": dict,
    "scripts": dict,
    "steps": dict,
    "tokenizers": dict,
    "metrics": dict,
}


def merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Any other value of `over` replaces that of `base`."""
    result = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def data_files(folder: Path) -> list[Path]:
    if not (folder / "locale.toml").is_file():
        raise SettingsError(f"{folder} is not a locale: it has no locale.toml.")
    return sorted(path for path in folder.glob("*.toml") if not path.name.endswith("cases.toml"))


def case_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*cases.toml"))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise SettingsError(f"{path}: not readable as TOML in UTF-8: {error}") from error


def read_folder(folder: Path) -> dict[Path, dict[str, Any]]:
    """The table in each of a locale's data files, in the order in which they merge."""
    tables = {path: read_toml(path) for path in data_files(folder)}
    for path, table in tables.items():
        if table.get("format", FORMAT) != FORMAT:
            raise SettingsError(f"{path}: format {table['format']} needs a newer polywer.")
        check_keys(table, _KEYS, str(path))
    return tables


def check_keys(table: Mapping[str, Any], types: Mapping[str, type], where: str) -> None:
    for key, value in table.items():
        if key not in types:
            raise SettingsError(f"{where}: {unknown('key', key, types)}")
        if not isinstance(value, types[key]):
            raise SettingsError(f"{where}: {key} must be a {types[key].__name__}, not {value!r}.")


def holds(table: Mapping[str, Any], keys: Iterable[str]) -> bool:
    """Whether nested tables have a value at this path."""
    found: Any = table
    for key in keys:
        if not isinstance(found, dict) or key not in found:
            return False
        found = found[key]
    return True
