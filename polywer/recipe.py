"""The record of exactly how a score was made."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

FORMAT = 1


def digest_of(value: Any) -> str:
    """Twelve hex digits of the SHA-256 of a JSON value. The order of keys counts, as rules may."""
    text = json.dumps(value, separators=(",", ":"), default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Recipe(dict[str, Any]):
    """Plain JSON data. All of it but `environment` is behind the digest."""

    def __init__(self, content: Mapping[str, Any]) -> None:
        super().__init__(content)
        settings = {key: value for key, value in self.items() if key != "environment"}
        # Sorted, so that a recipe keeps its digest when a tool reorders the keys of its file.
        self.digest = digest_of(json.dumps(settings, sort_keys=True))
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

    def differences(self, other: "Recipe") -> list[str]:
        """A line for each setting in which two recipes differ."""
        ours, theirs = _flatten(self), _flatten(other)
        return [
            f"{key}: {ours.get(key, 'absent')} against {theirs.get(key, 'absent')}"
            for key in {**ours, **theirs}
            if ours.get(key) != theirs.get(key)
        ]


def _flatten(recipe: Recipe) -> dict[str, str]:
    settings = {key: value for key, value in recipe.items() if key not in ("environment", "steps")}
    flat = {"steps": " ".join(step["name"] for step in recipe["steps"]) or "none"}

    def add(path: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, inner in value.items():
                add(f"{path}.{key}" if path else key, inner)
        else:
            flat[path] = json.dumps(value, ensure_ascii=False)

    add("", settings)
    for step in recipe["steps"]:
        add(f"steps.{step['name']}", {key: step[key] for key in step if key != "name"})
    return flat
