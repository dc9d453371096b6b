"""Finds the locale for a language tag, and merges it over its parents."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from polywer.errors import SettingsError, unknown
from polywer.locale_files import check_keys, holds, merged, read_folder
from polywer.registry import Entry, registry

ROOT = "und"
_PROFILE_KEYS = {"steps": list, "units": dict, "options": dict, "costs": str, "summary": str}


@dataclass(frozen=True)
class Locale:
    """A language's settings.

    lineage: the tags whose files were merged, its own first.
    entry: who registered it; None for a folder given by path.
    note: what the user should be told, where a language has no locale of its own.
    """

    tag: str
    data: Mapping[str, Any]
    lineage: tuple[str, ...]
    files: Mapping[Path, Mapping[str, Any]]
    folder: Path
    entry: Entry | None
    note: str | None = None

    def profile(self, name: str) -> Mapping[str, Any]:
        profiles = self.data["profiles"]
        if not isinstance(name, str) or name not in profiles:
            raise SettingsError(unknown("profile", name, profiles))
        check_keys(profiles[name], _PROFILE_KEYS, self.where("profiles", name))
        return merged({"units": self.data["units"], "costs": "unit", "options": {}}, profiles[name])

    def where(self, *keys: str) -> str:
        """The file that last set a key, and the key, for a message."""
        paths = [path for path, table in self.files.items() if holds(table, keys)]
        return f"{paths[-1] if paths else self.folder}: {'.'.join(keys)}"


def is_path(locale: str) -> bool:
    return locale.startswith(".") or "/" in locale or os.sep in locale


def load_locale(locale: str | os.PathLike[str]) -> Locale:
    """The locale for a BCP 47 tag, or in a folder."""
    if isinstance(locale, os.PathLike) or (isinstance(locale, str) and is_path(locale)):
        folder = Path(locale).resolve()
        return _read(folder.name, folder, None, ())
    if not isinstance(locale, str):
        raise SettingsError(f"a locale is a language tag such as 'en', not {locale!r}.")
    return _for_tag(locale.strip().replace("_", "-"))


@lru_cache(maxsize=256)
def _for_tag(tag: str) -> Locale:
    registered = {name.lower(): name for name in registry().names("locale")}
    if tag.lower() in registered:
        return _registered(registered[tag.lower()], ())
    language, script, region = _parse(tag)
    for parts in (language, script, region), (language, region), (language, script), (language,):
        name = "-".join(part for part in parts if part).lower()
        if name in registered:
            return _registered(registered[name], ())
    root = _registered(ROOT, ())
    groups = [group for group in root.data["scripts"].values() if script in group["scripts"]]
    data = reduce(merged, groups, root.data)
    note = (
        f"{language} has no locale of its own, so it is scored with the general rules ({ROOT}), "
        f"by {'word' if data['spaced'] else 'character'}. Numbers are not spelled out."
    )
    note = " ".join([note, *(f"Note that {failure}" for failure in registry().failures)])
    return replace(root, tag=language, data=data, note=note)


def _parse(tag: str) -> tuple[str, str | None, str | None]:
    """A tag's language, its likeliest script, and the region that it names."""
    import langcodes

    if langcodes.tag_is_valid(tag):
        parsed = langcodes.Language.get(langcodes.standardize_tag(tag, macro=True))
        if parsed.language and not parsed.language.startswith("x-"):
            return parsed.language, parsed.maximize().script, parsed.territory
    raise SettingsError(
        f"{unknown('locale', tag, registry().names('locale'))} Any other language's BCP 47 tag "
        "gets the general rules, and a path such as ./sw names a locale folder."
    )


def _registered(tag: str, children: tuple[str, ...]) -> Locale:
    entry = registry().get("locale", tag)
    return _read_once(tag, entry.component.path, entry, children)


def _read(tag: str, folder: Path, entry: Entry | None, children: tuple[str, ...]) -> Locale:
    if tag in children:
        raise SettingsError(f"{folder}: locale {tag!r} is its own ancestor.")
    files = read_folder(folder)
    own: dict[str, Any] = reduce(merged, files.values(), {})
    if tag == ROOT and entry:
        return Locale(tag, own, (tag,), files, folder, entry)
    try:
        parent = _registered(own.get("parent", ROOT), (*children, tag) if entry else children)
    except SettingsError as error:
        raise SettingsError(f"{folder / 'locale.toml'}: parent: {error}") from None
    data = merged(parent.data, own)
    return Locale(tag, data, (tag, *parent.lineage), {**parent.files, **files}, folder, entry)


_read_once = lru_cache(maxsize=256)(_read)
