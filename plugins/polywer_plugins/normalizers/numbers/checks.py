"""Checks on a locale's number data, with messages that name the key."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from polywer.plugin import SettingsError, compile_pattern, unknown

if TYPE_CHECKING:
    from regex import Pattern

Kinds = type | tuple[type, ...]
TEXTS = (str, list)
_NAMES = {str: "text", list: "a list", dict: "a table", int: "a number", bool: "true or false"}


def wrong(key: str, cause: str) -> SettingsError:
    return SettingsError(f"steps.numbers.{key}: {cause}")


def check_name(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise wrong(key, unknown(what, name, known))


def check_kind(key: str, value: object, kinds: Kinds) -> None:
    if not isinstance(value, kinds):
        names = (_NAMES[kind] for kind in (kinds if isinstance(kinds, tuple) else (kinds,)))
        raise wrong(key, f"must be {' or '.join(names)}, not {value!r}.")


def check_table(key: str, table: Any, schema: Mapping[str, Kinds]) -> None:
    check_kind(key, table, dict)
    for name, value in table.items():
        check_name(key, "key", name, schema)
        check_kind(f"{key}.{name}", value, schema[name])


def checked_pattern(key: str, source: str) -> Pattern[str]:
    import regex

    try:
        return compile_pattern(source)
    except regex.error as error:
        raise wrong(key, f"cannot be read: {error}.") from None


def texts(key: str, value: Any) -> list[str]:
    """One text or a list of them, as a list. An empty text is an empty list."""
    if isinstance(value, str):
        return [value] if value else []
    check_kind(key, value, TEXTS)
    for item in value:
        check_kind(key, item, str)
    return list(value)


def switched_on(tables: Mapping[str, Any]) -> dict[str, Any]:
    """Without the items that a child locale has set to false."""
    return {name: item for name, item in tables.items() if item is not False}


def inherit(section: str, tables: Mapping[str, Any], name: str, keys: Collection[str]) -> Any:
    """A table, with those of `keys` that it lacks taken from the table that it is `like`."""
    table, seen = dict(tables[name]), [name]
    while like := tables[seen[-1]].get("like"):
        check_name(f"{section}.{seen[-1]}.like", "name", like, tables.keys() - seen)
        table = {key: tables[like][key] for key in keys if key in tables[like]} | table
        seen.append(like)
    return table
