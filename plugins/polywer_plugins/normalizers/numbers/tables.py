"""Tables of written words and signs, such as units and months, with how each is said."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from .checks import check_kind, switched_on, texts
from .templates import Node, parse


class Entry:
    """A table's entry. Every field but `value` and `speller` is a list of templates."""

    def __init__(self, key: str, name: str, data: Any) -> None:
        check_kind(key, data, (str, list, int, dict))
        if not isinstance(data, dict):
            data = {"value" if isinstance(data, int) else "say": data}
        check_kind(f"{key}.value", data.get("value", 0), int)
        self.key = key
        self.value = str(data["value"]) if "value" in data else None
        self.speller: str | None = data.get("speller")
        self._data = {"say": name} | data

    @cached_property
    def fields(self) -> dict[str, list[Node]]:
        return {
            field: parse(self.key, templates)
            for field, templates in self._data.items()
            if field not in ("value", "speller")
        }


class Value(NamedTuple):
    """What a group caught. `digits` has no grouping marks, and "." for a decimal mark."""

    written: str
    digits: str | None = None
    entry: Entry | None = None


Values = Mapping[str, Value]


class Table:
    def __init__(self, name: str, data: Any, normalize: Callable[[str], str]) -> None:
        key = f"tables.{name}"
        check_kind(key, data, (dict, list))
        if isinstance(data, list):
            data = {word: {} for word in texts(key, data)}
        self.entries: dict[str, Entry] = {}
        for spellings, item in switched_on(data).items():
            entry = Entry(f"{key}.{spellings}", spellings.split("|")[0], item)
            for spelling in spellings.split("|"):
                # The text has been through the earlier steps, which may fold its letters.
                plain = spelling.isascii() or not any(map(str.isalpha, spelling))
                self.entries[spelling if plain else normalize(spelling)] = entry
        self.entries.pop("", None)

    def find(self, written: str) -> Value | None:
        """Keys in lower case match in any case, except single letters: 5 g is not 5G."""
        entry = self.entries.get(written)
        if entry is None and len(written) > 1:
            entry = self.entries.get(written.lower())
        return Value(written, entry.value, entry) if entry else None

    def with_value(self, digits: str) -> Entry | None:
        value = digits.lstrip("0") or "0"
        return next((entry for entry in self.entries.values() if entry.value == value), None)
