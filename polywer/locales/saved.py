"""A locale folder as a recipe holds it, so that a result can be replayed without the folder."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypedDict

from polywer.components.registry import registry
from polywer.locales.files import TABLES


class FolderCopy(TypedDict):
    """A folder's name, and the text of each data file. Text keeps the order of keys and rules."""

    name: str
    files: dict[str, str]


class SavedLocale(str):
    """Stands wherever a locale's tag or path can, and carries the folder and its parent folders.

    Two are equal only if their files are, so it is safe as the key of a cache.
    """

    copies: Sequence[FolderCopy]

    def __new__(cls, copies: Sequence[FolderCopy]) -> Self:
        digest = hashlib.sha256(json.dumps(copies, sort_keys=True).encode()).hexdigest()
        saved = super().__new__(cls, f"{copies[0]['name']} (saved as {digest[:12]})")
        saved.copies = copies
        return saved

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.copies,)


def drop_paths(table: Mapping[str, Any]) -> None:
    """Takes the options that could name a file or code out of a locale file's table.

    Nothing is opened or run because a recipe says so. The recipe has those options' values anyway.
    """
    for kind, section in TABLES.items():
        for name, settings in table.get(section, {}).items():
            for key in [key for key in settings if _may_open(kind, name, key)]:
                del settings[key]
    for profile in table.get("profiles", {}).values():
        for option in list(profile.get("options", ())):
            name, _, key = option.rpartition(".")
            if any(_may_open(kind, name, key) for kind in TABLES):
                del profile["options"][option]


def _may_open(kind: str, name: str, key: str) -> bool:
    option = registry().has(kind, name) and registry().get(kind, name).component.options.get(key)
    return bool(option and (option.parse or option.file or option.code))
