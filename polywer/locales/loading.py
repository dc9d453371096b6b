"""Loads a locale, merged over its parents."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from polywer.components.registry import Entry, registry
from polywer.errors import SettingsError, unknown
from polywer.locales import tags as locale_tags
from polywer.locales.files import TABLES, check_files, holds, merged, parse_files, read_folder
from polywer.locales.locale import Locale as Locale
from polywer.locales.names import check_names
from polywer.locales.saved import FolderCopy, SavedLocale, drop_paths
from polywer.locales.tags import ROOT as ROOT


def is_path(locale: str) -> bool:
    return locale.startswith(".") or "/" in locale or os.sep in locale


def is_folder(locale: object) -> bool:
    """Whether a locale is given by the path of its folder."""
    if isinstance(locale, str):
        return is_path(locale) and not isinstance(locale, SavedLocale)
    return isinstance(locale, os.PathLike)


def load_locale(locale: str | os.PathLike[str]) -> Locale:
    """The locale for a BCP 47 tag, or in a folder."""
    if isinstance(locale, SavedLocale):
        return _from_copies(locale.copies, Path("(saved)"))
    if is_folder(locale):
        folder = Path(locale).resolve()
        return _read(folder.name, folder, None, ())
    if not isinstance(locale, str):
        raise SettingsError(f"a locale is a language tag such as 'en', not {locale!r}.")
    return _for_tag(locale.strip().replace("_", "-"))


def _refuse_two_languages(tag: str) -> None:
    """Says what to use for a pair such as zh-en, which is no language tag."""
    parts = re.split("[-+,]", tag)
    if len(parts) == 2 and all(map(locale_tags.parse, parts)):
        raise SettingsError(
            f"{tag!r} names two languages. Give the one that most of the speech is in, such as "
            f"{parts[0]!r}: words of the other are scored within it. The metric 'mixed' reports "
            "the errors in each script."
        )


@lru_cache(maxsize=256)
def _for_tag(tag: str) -> Locale:
    if entry := locale_tags.select(tag):
        return _registered(entry, ())
    if not (parsed := locale_tags.parse(tag)):
        _refuse_two_languages(tag)
        raise SettingsError(
            registry().with_failures(
                f"{unknown('locale', tag, locale_tags.tags())} Any other language's BCP 47 tag "
                "gets the general rules, and a path such as ./sw names a locale folder."
            )
        )
    root = _for_tag(ROOT)
    groups = [group for group in root.data["scripts"].values() if parsed.script in group["scripts"]]
    data = reduce(merged, groups, root.data)
    note = (
        f"{parsed.language} has no locale of its own, so it is scored with the general rules "
        f"({ROOT}), by {'word' if data['spaced'] else 'character'}. Numbers are not spelled out."
    )
    return replace(root, tag=parsed.language, data=data, note=registry().with_failures(note))


@lru_cache(maxsize=256)
def _registered(entry: Entry, children: tuple[Path, ...]) -> Locale:
    try:
        return _read(locale_tags.tag_of(entry), Path(entry.component.path), entry, children)
    except SettingsError as error:
        raise entry.wrap_error(error) from None


def _read(tag: str, folder: Path, entry: Entry | None, children: tuple[Path, ...]) -> Locale:
    if folder in children:
        raise SettingsError(f"locale {tag!r} is its own ancestor.")
    texts = read_folder(folder)
    files = parse_files(folder, texts)
    # The tests check the built-in ones, so that users do not wait for it.
    if not (entry and entry.built_in):
        check_files(files)
    if tag == ROOT and entry and entry.built_in:
        return Locale(tag, reduce(merged, files.values(), {}), (tag,), files, folder, entry)
    return _over_parent(
        {"name": tag, "files": texts},
        folder,
        files,
        entry,
        lambda name: _parent(name, folder, entry, (*children, folder)),
    )


def _from_copies(copies: Sequence[FolderCopy], within: Path) -> Locale:
    """The first copy's locale. Its paths are only for messages: no file is opened."""
    own, *parents = copies
    folder = within / own["name"]
    files = parse_files(folder, own["files"])
    check_files(files)
    for table in files.values():
        drop_paths(table)

    def load_parent(name: str) -> Locale:
        if not is_path(name):
            return _parent(name, folder, None, ())
        if not parents:
            raise SettingsError(f"the folder {name} was not saved.")
        return _from_copies(parents, within / "parent")

    return _over_parent(own, folder, files, None, load_parent)


def _over_parent(
    own: FolderCopy,
    folder: Path,
    files: Mapping[Path, Mapping[str, Any]],
    entry: Entry | None,
    load_parent: Callable[[str], Locale],
) -> Locale:
    naming = [path for path, table in files.items() if "parent" in table]
    try:
        parent = load_parent(files[naming[-1]]["parent"] if naming else ROOT)
    except SettingsError as error:
        raise SettingsError(f"{naming[-1]}: parent: {error}") from None
    data = parent.data
    for path, table in files.items():
        try:
            data = merged(_with_defaults(data, table), table)
        except SettingsError as error:
            raise SettingsError(f"{path}: {error}") from None
    plugin = {entry.package: entry.version} if entry and not entry.built_in else {}
    locale = Locale(
        tag=own["name"],
        data=data,
        lineage=(own["name"], *parent.lineage),
        files={**parent.files, **files},
        folder=folder,
        entry=entry,
        packages={**parent.packages, **plugin},
        copies=() if entry else (own, *parent.copies),
    )
    if not locale.built_in:
        check_names(locale)
    return locale


def _parent(name: str, folder: Path, child: Entry | None, children: tuple[Path, ...]) -> Locale:
    if is_path(name):
        path = (folder / name).resolve()
        return _read(path.name, path, child, children)
    if name == ROOT:
        return _for_tag(ROOT)
    # Within a package, a locale goes by the name that the package gave it.
    siblings = (
        entry
        for entry in registry().all("locale")
        if child and entry is not child and entry.package == child.package
        if entry.component.name == name
    )
    if entry := next(siblings, None) or locale_tags.select(name):
        return _registered(entry, children)
    raise SettingsError(registry().with_failures(unknown("locale", name, locale_tags.tags())))


def _with_defaults(data: Mapping[str, Any], table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The data, with a component's own default for each list that `table` is the first to edit."""
    for kind, section in TABLES.items():
        for name in table.get(section, {}).keys() & registry().names(kind):
            defaults = registry().get(kind, name).component.data
            for key, value in table[section][name].items():
                edited = isinstance(value, dict) and isinstance(defaults.get(key), list | tuple)
                if edited and not holds(data, (section, name, key)):
                    data = merged(data, {section: {name: {key: defaults[key]}}})
    return data
