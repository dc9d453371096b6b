"""The table of languages that have no folder, and of other names for languages."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from polywer.locales.files import read_toml
from polywer.locales.tags import ROOT, built_in


def table_path() -> Path:
    root = built_in(ROOT)
    assert root is not None, "the root locale is built in"
    return Path(root.component.path).with_name("languages.toml")


@cache
def _table() -> Mapping[str, Any]:
    return read_toml(table_path())


def without_folder() -> Mapping[str, Mapping[str, Any]]:
    """For each tag, what its locale.toml would hold."""
    languages: Mapping[str, Mapping[str, Any]] = _table()["languages"]
    return languages


def tried_on(tag: str) -> str:
    return str(_table()["tried_on"].get(tag, ""))


def broader(language: str) -> str | None:
    """The tag whose rules serve a language that has none, as a macrolanguage's do a variety."""
    from langcodes.data_dicts import MACROLANGUAGES

    tag: str | None = _table()["served_by"].get(language) or MACROLANGUAGES.get(language)
    return None if tag == ROOT else tag


@lru_cache(maxsize=256)
def language_named(name: str) -> str | None:
    """The tag of the language with this name in English: the table's, CLDR's or the registry's."""
    from babel import Locale
    from langcodes.registry_parser import parse_registry

    wanted = _plain(name)
    if wanted in _table()["names"]:
        return str(_table()["names"][wanted])
    for tag, known in Locale("en").languages.items():
        if _plain(known) == wanted:
            return str(tag).replace("_", "-")
    for entry in parse_registry():  # type: ignore[no-untyped-call]
        current = entry.get("Type") == "language" and "Deprecated" not in entry
        if current and wanted in map(_plain, entry["Description"]):
            return str(entry["Subtag"])
    return None


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
