"""The record of exactly how a score was made."""

import datetime
import hashlib
import json
from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple

from polywer.errors import RecipeError
from polywer.support.messages import indented

FORMAT = 1
_LONGEST_VALUE = 100
_LONGEST_LIST = 250


def digest_of(value: Any) -> str:
    """Twelve hex digits of the SHA-256 of a JSON value. The order of keys counts, as rules may."""
    text = json.dumps(value, separators=(",", ":"), default=_as_json)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _as_json(value: Any) -> Any:
    """Other types are refused: their text may hold an address, a path or a set's order."""
    if isinstance(value, Set):
        return sorted(map(digest_of, value))
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    raise TypeError(f"its data holds a {type(value).__name__}, which is not a JSON value")


class Recipe(dict[str, Any]):
    """Plain JSON data. All of it but `environment` is behind the digest."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__(content)
        settings = {key: value for key, value in self.items() if key != "environment"}
        # Sorted, so that a recipe keeps its digest when a tool reorders the keys of its file.
        self.digest = digest_of(json.dumps(_whole_numbers(settings), sort_keys=True))
        self.signature = "|".join(
            [
                self["metric"]["name"],
                self["locale"],
                self["profile"],
                self["tokenizer"]["name"],
                f"polywer:{self['environment']['polywer']}",
                self.digest,
            ]
        )

    def parts(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """The kind and the record of each component."""
        yield from (("normalizer", step) for step in self["steps"])
        yield "tokenizer", self["tokenizer"]
        yield "metric", self["metric"]
        yield from (("metric", used) for used in self["metric"].get("uses", ()))

    def differences(self, other: "Recipe") -> list[str]:
        """A line for each setting in which two recipes differ."""
        return list(map(str, compare(self, other)))


def _whole_numbers(value: Any) -> Any:
    """1.0 as 1, since JavaScript and jq write it back that way."""
    if isinstance(value, dict):
        return {key: _whole_numbers(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_whole_numbers, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Difference(NamedTuple):
    """One setting, with its value in each of two records. None stands for absent."""

    path: tuple[str, ...]
    first: Any
    second: Any

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {' against '.join(self.shown())}"

    def shown(self) -> tuple[str, str]:
        """The two values in short. Of two long lists, only what sets them apart."""
        sides = self.first, self.second
        one, other = map(_text, sides)
        long = max(len(one), len(other)) > _LONGEST_VALUE
        if long and all(isinstance(side, list) for side in sides):
            return _own_items(*sides), _own_items(*sides[::-1])
        return _clipped(one), _clipped(other)


def _text(value: Any) -> str:
    return "absent" if value is None else json.dumps(value, ensure_ascii=False)


def _clipped(text: str, longest: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."


def _own_items(items: list[Any], others: list[Any]) -> str:
    shared = set(map(_text, others))
    own = [text for text in map(_text, items) if text not in shared]
    shown = _clipped(", ".join(own), _LONGEST_LIST)
    return f"a list of {len(items):,}" + f" ({len(own):,} not in the other: {shown})" * bool(own)


def compare(one: Recipe, other: Recipe) -> list[Difference]:
    """Each difference behind the digests. A component that only one has is named, not detailed."""
    sides = one, other
    names = [[step["name"] for step in recipe["steps"]] for recipe in sides]
    shared = set(names[0]) & set(names[1])
    tables = []
    for recipe, order in zip(sides, names, strict=True):
        table = {key: value for key, value in recipe.items() if key != "environment"}
        table["steps"] = {step["name"]: step for step in recipe["steps"] if step["name"] in shared}
        for key in "metric", "tokenizer":
            if one[key]["name"] != other[key]["name"]:
                table[key] = recipe[key]["name"]
        tables.append(table | {"step list": order})
    return list(compare_values(tables[0], tables[1]))


def compare_values(one: Any, other: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            yield from compare_values(one.get(key), other.get(key), (*path, key))
    elif one != other or isinstance(one, bool) != isinstance(other, bool):
        yield Difference(path, one, other)


def require_same_recipe(one: Recipe, other: Recipe, verb: str) -> None:
    if one.digest != other.digest:
        lines = indented(one.differences(other))
        raise RecipeError(f"scores with different recipes cannot be {verb}:{lines}")
