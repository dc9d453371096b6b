"""Helpers for reading a locale's number data, with errors that name the key."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from polywer.plugin import SettingsError, unknown
from polywer_plugins.schemas import compile_in_re


def wrong(key: str, cause: str) -> SettingsError:
    """The error for a key under `steps.numbers`."""
    return SettingsError(f"steps.numbers.{key}: {cause}")


def check_name(key: str, what: str, name: str, known: Collection[str]) -> None:
    """Refuses a name that is not one of `known`. `what` says what it should name."""
    if name not in known:
        raise wrong(key, unknown(what, name, known))


def texts(value: str | Sequence[str]) -> list[str]:
    """One text or a list of them, as a list. An empty text is an empty list."""
    if isinstance(value, str):
        return [value] if value else []
    return list(value)


def switched_on(tables: Mapping[str, Any]) -> dict[str, Any]:
    """Without the items that a child locale has set to false."""
    return {name: item for name, item in tables.items() if item is not False}


def inherit(
    section: str, tables: Mapping[str, Any], name: str, keys: Collection[str] | None = None
) -> dict[str, Any]:
    """A table, with the `keys` (by default, all) that it lacks from the table that it is `like`."""
    table, seen = dict(tables[name]), [name]
    while like := tables[seen[-1]].get("like"):
        if like in seen or like not in tables:
            check_name(f"{section}.{seen[-1]}.like", "name", like, tables.keys() - seen)
        given = tables[like]
        table = {key: given[key] for key in given if keys is None or key in keys} | table
        seen.append(like)
    return table


def compiled(key: str, pattern: str) -> re.Pattern[str]:
    """The pattern at a key, for `re`."""
    try:
        return compile_in_re(pattern)
    except ValueError as error:
        raise wrong(key, str(error)) from None


def numbered(key: str, table: Mapping[str, Any]) -> dict[int, list[str]]:
    """A table whose keys are whole numbers, and whose values are one word or several."""
    for name in table:
        if not name.replace("_", "").isdigit():
            raise wrong(key, f"each key must be a whole number, not {name!r}.")
    return {int(name): texts(words) for name, words in table.items()}
