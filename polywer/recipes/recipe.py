"""The record of exactly how a score was made."""

import datetime
import hashlib
import json
from collections.abc import Iterator, Mapping, Set
from pathlib import PurePath
from typing import Any, NamedTuple

from polywer.components.registry import OWN_PACKAGE
from polywer.errors import RecipeError
from polywer.support.messages import at_most, indented
from polywer.values.frozen import FrozenDict, frozen, thawed

FORMAT = 1
_LONGEST_VALUE = 100
_LONGEST_LIST = 250
_MOST_LISTED = 8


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


class Recipe(FrozenDict[Any]):
    """Every setting behind a score, as JSON data that cannot be changed.

    Args:
        content: the recipe's keys, as a saved result has them.

    Attributes:
        digest: twelve hex digits that stand for all of it but `environment`.
        signature: the metric, locale, profile, tokenizer, polywer's version and the digest.
    """

    __slots__ = ("digest", "signature")
    digest: str
    signature: str

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__(frozen(dict(content)))
        settings = {key: value for key, value in self.items() if key != "environment"}
        # Sorted, so that a recipe keeps its digest when a tool reorders the keys of its file.
        digest = digest_of(json.dumps(_whole_numbers(settings), sort_keys=True))
        fields = [
            self["metric"]["name"],
            self["locale"],
            self["profile"],
            self["tokenizer"]["name"],
            f"polywer:{self['environment']['polywer']}",
            digest,
        ]
        object.__setattr__(self, "digest", digest)
        object.__setattr__(self, "signature", "|".join(fields))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a recipe cannot be changed.")

    def to_dict(self) -> dict[str, Any]:
        """Returns a copy in plain dicts and lists."""
        content: dict[str, Any] = thawed(self)
        return content

    def to_publish(self) -> dict[str, Any]:
        """Returns a copy that names no folder on the machine that made it."""
        content = self.to_dict()
        environment = content["environment"]
        environment["files"] = {k: PurePath(path).name for k, path in environment["files"].items()}
        sources = environment.get("sources", {})
        for name in [name for name, url in sources.items() if "file:" in url]:
            del sources[name]
        return content

    @property
    def releases(self) -> dict[str, str]:
        """The release of each plugin and library that had a part in the score."""
        environment = self["environment"]
        if "packages" in environment:
            return dict(environment["packages"])
        # polywer 0.1.0 kept the releases with the components, behind the digest.
        releases = dict(environment.get("locale_package") or {})
        for record in (self.get("engine") or {}, *(record for _, record in self.parts())):
            releases |= {**record.get("libraries", {}), **(record.get("package") or {})}
        releases.pop(OWN_PACKAGE, None)
        return releases

    def parts(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """Yields the kind and the record of each component."""
        yield from (("normalizer", step) for step in self["steps"])
        yield "tokenizer", self["tokenizer"]
        yield "metric", self["metric"]
        yield from (("metric", used) for used in self["metric"].get("uses", ()))

    def options(self) -> dict[str, Any]:
        """Returns the value of each component's options, by the name that sets it."""
        return {
            f"{record['name']}.{key}": value
            for _, record in self.parts()
            for key, value in record["options"].items()
        }

    def differences(self, other: "Recipe") -> list[str]:
        """Returns a line for each setting in which this recipe differs from `other`."""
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
    return f"a list of {len(items):,}" + (
        f" ({len(own):,} not in the other: {shown})" if own else ""
    )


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
        lines = indented(at_most(one.differences(other), _MOST_LISTED))
        raise RecipeError(f"scores with different recipes cannot be {verb}:{lines}")
