"""Tables of written words and signs, such as units and months, with how each is said."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from .cldr import Fields
from .data import texts
from .keys import Keys
from .templates import Node, parse
from .values import Value

_NOT_TEMPLATES = ("value", "speller", "cldr", "like")


class Entry:
    """A table's entry. Every field but those of `_NOT_TEMPLATES` is a list of templates.

    from_cldr: gives the fields of an entry that has no `say` of its own.
    """

    def __init__(
        self, key: str, name: str, data: Any, from_cldr: Callable[[], Fields] | None = None
    ) -> None:
        if not isinstance(data, dict):
            data = {"value" if isinstance(data, int) else "say": data}
        # A child's `add` meets no list to extend where the names come from CLDR.
        data = {"also" if field == "add" else field: item for field, item in data.items()}
        self.key = key
        self.value = str(data["value"]) if "value" in data else None
        self.speller: str | None = data.get("speller")
        self.like: str | None = None if "say" in data else data.get("like")
        self.from_cldr = None if "say" in data else from_cldr
        self._name, self._data = name, data
        self._namesake: Entry | None = None

    def also(self, wording: str) -> Entry:
        """This entry, with one more wording."""
        more = [*texts(self._data.get("also", [])), wording]
        return Entry(self.key, self._name, self._data | {"also": more}, self.from_cldr)

    @property
    def has_plurals(self) -> bool:
        return self.from_cldr is not None or len(texts(self._data.get("say", []))) > 1

    def is_said_as(self, wording: str) -> bool:
        """Whether this is the first of the wordings that the locale gives."""
        listed = texts(self._data.get("say", []))
        return bool(listed) and listed[0].partition("|")[0] == wording

    def loosely_as(self, other: Entry) -> Entry:
        """This entry, with the names of another as its loose wordings."""
        entry = Entry(self.key, self._name, self._data, self.from_cldr)
        entry._namesake = other
        return entry

    @cached_property
    def fields(self) -> dict[str, list[Node]]:
        given = self.from_cldr() if self.from_cldr else {"say": [self._name]}
        fields = {field: list(map(_with_slots, words)) for field, words in given.items()}
        for field, templates in self._data.items():
            if field not in _NOT_TEMPLATES:
                fields[field] = parse(self.key, templates)
        if "also" in fields:
            fields["say"] = [*fields.get("say", []), *fields["also"]]
        if self._namesake:
            fields["loose"] = [*fields.get("loose", []), *self._namesake.fields.get("say", [])]
        return fields


def _with_slots(name: str) -> Node:
    """CLDR leaves a number in digits in a few names, such as "liters per 100 kilometers"."""
    before, *rest = re.split("(?<= )(100)(?= )", name, maxsplit=1)
    return (before, *parse("cldr", "{100:cardinal}"), rest[1]) if rest else name


Values = dict[str, Value]
Reader = Callable[[str], Value | None]


class Table:
    """A locale's entries, over those that CLDR gives.

    Args:
        given: CLDR's entries, by their spellings.
        normalize: folds letters as they are folded in the text.
        unit_names: gives the fields for an entry's `cldr`.
    """

    def __init__(
        self,
        name: str,
        data: Any,
        given: Mapping[str, Entry],
        normalize: Callable[[str], str],
        unit_names: Callable[[str], Fields],
    ) -> None:
        if isinstance(data, list):
            data = {word: {} for word in data}
        entries = dict(given)
        for spellings, item in data.items():
            listed = spellings.split("|")
            if item is False:
                for spelling in listed:
                    if entries.get(spelling) is given.get(spelling):
                        entries.pop(spelling, None)
                continue
            known = next((given[each].from_cldr for each in listed if each in given), None)
            if isinstance(item, dict) and "cldr" in item:
                known = partial(unit_names, item["cldr"])
            entry = Entry(f"tables.{name}.{spellings}", listed[0], item, known)
            # A key in lower case stands for a currency's code too. With units, case tells more.
            shortest = 2 if name == "currencies" else 3
            for code in (each.upper() for each in listed if len(each) >= shortest):
                if code in given and entries.get(code) is given[code]:
                    del entries[code]
            entries.update(dict.fromkeys(listed, entry))
        self.entries = {
            spelling if _is_plain(spelling) else normalize(spelling): entry
            for spelling, entry in entries.items()
        }
        self.entries.pop("", None)

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.entries)

    def entry(self, written: str) -> Entry | None:
        """Keys in lower case match in any case, except single letters: 5 g is not 5G."""
        entry = self.entries.get(written)
        return self.entries.get(written.lower()) if entry is None and len(written) > 1 else entry

    def find(self, written: str) -> Value | None:
        entry = self.entry(written)
        return Value(written, entry.value, entry) if entry else None

    def value_of(self, written: str) -> int:
        entry = self.entry(written)
        return int(entry.value) if entry and entry.value else 0

    def with_value(self, digits: str) -> list[Entry]:
        return self._by_value.get(digits.lstrip("0") or "0", [])

    @cached_property
    def _by_value(self) -> dict[str | None, list[Entry]]:
        found: dict[str | None, list[Entry]] = {}
        for entry in dict.fromkeys(self.entries.values()):
            found.setdefault(entry.value, []).append(entry)
        return found


def _is_plain(spelling: str) -> bool:
    return spelling.isascii() or not any(map(str.isalpha, spelling))
