"""What to tell the user when this installation cannot follow a saved recipe."""

import shlex
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from polywer.components.libraries import is_installed, release_of
from polywer.components.registry import OWN_PACKAGE, registry
from polywer.recipes.recipe import Difference, Recipe, compare
from polywer.replay.requirements import requirement

# The keys of a recipe that the user chooses. So are a component's `options`.
_CHOSEN = ("locale", "profile", "metric")


def upgrade_advice(path: str | None) -> str:
    """How to upgrade or reproduce a result of another version. `path` is its file, if any."""
    if path is None:
        upgrade, rebuild = "polywer.upgrade(saved)", "polywer.requirements(saved)"
    else:
        upgrade = f"polywer upgrade {shlex.quote(path)} --output new.json"
        rebuild = f"polywer requirements {shlex.quote(path)}"
    return (
        f"To take its settings to this version, see what changed and get a new baseline: {upgrade}"
        f"\nTo get its very figures again, install what this lists: {rebuild}"
    )


def made_by_other_rules(saved: Recipe, ours: Recipe) -> bool:
    """Whether two installations made the recipes, and not just two choices of settings."""
    if saved["environment"]["polywer"] != ours["environment"]["polywer"]:
        return True
    paths = [difference.path for difference in compare(saved, ours)]
    chosen = any(len(path) == 1 and path[0] in _CHOSEN for path in paths)
    return not chosen and any("options" not in path for path in paths)


def not_installed(recipe: Recipe, *, locale_is_given: bool) -> Iterator[str]:
    """What is missing altogether. Only package metadata is read, and nothing is imported."""
    packages = recipe["environment"].get("locale_package") or {}
    if not locale_is_given and not all(map(is_installed, packages)):
        yield f"the locale {recipe['locale']!r} is not installed.{_install(recipe, packages)}"
    for kind, record in recipe.parts():
        name = f"the {kind} {record['name']!r}"
        if not registry().has(kind, record["name"]):
            yield f"{name} is not installed.{_install(recipe, record.get('package') or {})}"
            yield from registry().failures
        for library in record["libraries"]:
            if not is_installed(library):
                yield f"{name} needs {library}, which is missing.{_library(recipe, library)}"


def remedy(recipe: Recipe, difference: Difference, given: Collection[str], folder: bool) -> str:
    """A sentence, after a space, or nothing where only another polywer would help.

    given: the options that the user gave beside the recipe.
    folder: whether the user gave a locale folder.
    """
    top, *inner = difference.path
    record = recipe.get(top)
    if top == "steps" and inner:
        name = inner.pop(0)
        record = next(step for step in recipe["steps"] if step["name"] == name)
    record = record if isinstance(record, dict) else {}
    field = inner[0] if inner else None
    if field == "options" and len(inner) > 1:
        option = f"{record.get('name')}.{inner[1]}"
        if inner[2:] == ["sha256"]:
            return f" Give the file that it was made with: --set {option}=FILE"
        if inner[2:] in (["name"], ["source"]):
            return " Give the normalizer that it was made with, with its source as it was then."
        if option in given:
            return f" Leave out {option}, or leave out the recipe."
    if field in ("libraries", "package") and len(inner) > 1:
        return _library(recipe, inner[1])
    if top == "unicode":
        return _library(recipe, "unicodedata2")
    if field == "data" or top == "step list" or (top == "tokenizer" and not inner):
        if folder:
            return " If the locale folder has changed, give it as it was, or leave it out."
        return _install(recipe, recipe["environment"].get("locale_package") or {})
    return _install(recipe, record.get("package") or {})


def _library(recipe: Recipe, name: str) -> str:
    return _install(recipe, {name: recipe.releases[name]} if name in recipe.releases else {})


def _install(recipe: Recipe, releases: Mapping[str, Any]) -> str:
    wanted = [
        requirement(recipe, name, release)
        for name, release in releases.items()
        if name != OWN_PACKAGE and not (is_installed(name) and release_of(name) == release)
    ]
    arguments = shlex.join(filter(None, wanted))
    return f" Run: pip install {arguments}" if arguments else ""
