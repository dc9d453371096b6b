"""Loads a locale, merged over its parents."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from polywer.components.registry import Entry, registry
from polywer.errors import SettingsError, unknown
from polywer.locales import languages
from polywer.locales import tags as locale_tags
from polywer.locales.files import (
    TABLES,
    check_files,
    has_path,
    is_edit,
    merged,
    parse_files,
    read_folder,
    read_toml,
)
from polywer.locales.former import inherited_data
from polywer.locales.locale import Locale as Locale
from polywer.locales.names import check_names
from polywer.locales.saved import FolderCopy, SavedLocale, drop_paths
from polywer.locales.tags import ROOT as ROOT
from polywer.support.messages import faults_in


def is_path(locale: str) -> bool:
    return locale.startswith(".") or "/" in locale or os.sep in locale


def is_folder(locale: object) -> bool:
    """Whether a locale is given by the path of its folder."""
    if isinstance(locale, str):
        return is_path(locale) and not isinstance(locale, SavedLocale)
    return isinstance(locale, os.PathLike)


def has_rules(profile: str) -> bool:
    """Whether the profile has any steps, so that the language matters to it."""
    profiles = load_locale(ROOT).data["profiles"]
    return (
        not isinstance(profile, str) or profile not in profiles or bool(profiles[profile]["steps"])
    )


def load_locale(locale: str | os.PathLike[str]) -> Locale:
    """The locale for a BCP 47 tag or a language's name in English, or the one in a folder."""
    if isinstance(locale, SavedLocale):
        return _from_copies(locale.copies, Path("(saved)"))
    if is_folder(locale):
        folder = Path(locale).resolve()
        return _from_folder(folder.name, folder, None, ())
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
    if locale := _own_locale(tag, ()):
        return locale
    if parsed := locale_tags.parse(tag):
        return _of_broader_language(parsed) or _with_general_rules(parsed)
    if named := languages.language_named(tag):
        return _for_tag(named)
    _refuse_two_languages(tag)
    raise SettingsError(
        registry().with_failures(
            f"{unknown('locale', tag, locale_tags.tags())} Any language's BCP 47 tag or English "
            "name will do, and a path such as ./sw names a locale folder."
        )
    )


def _own_locale(tag: str, children: tuple[Path, ...], *, plugins: bool = True) -> Locale | None:
    """The locale of the tag's language, unless that is for another script than the tag's."""
    entry = locale_tags.select(tag, plugins=plugins)
    if entry and locale_tags.tag_of(entry).lower() == tag.lower():
        return _registered(entry, children)
    if not (parsed := locale_tags.parse(tag)):
        return None
    for name in f"{parsed.language}-{parsed.script}", parsed.language:
        if name in languages.without_folder() and not (entry and _outranks(entry, name)):
            return _in_script(_from_table(name), parsed.script)
    return _in_script(_registered(entry, children), parsed.script) if entry else None


def _outranks(entry: Entry, listed: str) -> bool:
    """Whether a folder wins over a row of the table. Only a row that names a script can win."""
    return not entry.built_in or "-" in entry.name or "-" not in listed


def _in_script(locale: Locale, script: str | None) -> Locale | None:
    """The locale, unless it is written in other scripts."""
    scripts = locale.data.get("written_in")
    return None if script and scripts and script not in scripts else locale


def _of_broader_language(parsed: locale_tags.Tag) -> Locale | None:
    if not (broader := languages.broader(parsed.language)):
        return None
    regional = f"{broader}-{parsed.region}" if parsed.region and "-" not in broader else broader
    locale = _own_locale(regional, ())
    return locale and _in_script(locale, parsed.script)


def _with_general_rules(parsed: locale_tags.Tag) -> Locale:
    """The root's rules and the script's, for a language that has no others."""
    tag, likeliest = parsed.language, locale_tags.parse(parsed.language)
    if likeliest and parsed.script != likeliest.script:
        tag = f"{tag}-{parsed.script}"
    root = _for_tag(ROOT)
    shared = _script_files(root, [parsed.script] if parsed.script else [])
    data = _merged_files(root.data, shared)
    note = (
        f"{tag} has no locale of its own, so it is scored with the general rules "
        f"({ROOT}), by {'word' if data['spaced'] else 'character'}. Numbers are not spelled out."
    )
    files = {**root.files, **shared}
    return root._replace(tag=tag, data=data, files=files, note=registry().with_failures(note))


def _from_table(tag: str) -> Locale:
    """The locale of a language that is a row of the table."""
    path, root = languages.table_path(), _for_tag(ROOT)
    return _over_parent(
        {"name": tag, "files": {}},
        path.parent,
        {path: languages.without_folder()[tag]},
        root.entry,
        lambda name: _parent(name, path.parent, root.entry, ()),
    )


@lru_cache(maxsize=256)
def _registered(entry: Entry, children: tuple[Path, ...]) -> Locale:
    try:
        return _from_folder(locale_tags.tag_of(entry), Path(entry.component.path), entry, children)
    except SettingsError as error:
        raise entry.wrap_error(error) from None


def _from_folder(tag: str, folder: Path, entry: Entry | None, children: tuple[Path, ...]) -> Locale:
    """`children` are the folders that are waiting for this one as their ancestor."""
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
    """The locale that some files make, merged over the parent that the last of them names."""
    naming = [path for path, table in files.items() if "parent" in table]
    parent = _for_tag(ROOT)
    if naming:
        with faults_in(f"{naming[-1]}: parent"):
            parent = load_parent(files[naming[-1]]["parent"])
    scripts = [script for table in files.values() for script in table.get("written_in", ())]
    inherited = parent.data
    if own["files"] and not (entry and entry.built_in):
        inherited = inherited_data(parent, _for_tag(ROOT).folder, files.values())
    files = {**_script_files(parent, scripts), **files}
    plugin = {entry.package: entry.version} if entry and not entry.built_in else {}
    locale = Locale(
        tag=own["name"],
        data=_merged_files(inherited, files),
        lineage=(own["name"], *parent.lineage),
        files={**parent.files, **files},
        folder=folder,
        entry=entry,
        packages={**parent.packages, **plugin},
        copies=() if entry else (own, *parent.copies),
    )
    if not locale.built_in:
        check_names(locale)
    elif not locale.has_number_words:
        note = f"{locale.tag} has no number words, so its numbers are not spelled out."
        return locale._replace(note=note)
    return locale


def _script_files(parent: Locale, scripts: Sequence[str]) -> dict[Path, Mapping[str, Any]]:
    """The root's files for these scripts, but those that the parent has already."""
    root = _for_tag(ROOT)
    paths = (
        root.folder / "scripts" / f"{name}.toml"
        for name, group in root.data["scripts"].items()
        if any(script in group["scripts"] for script in scripts)
    )
    return {path: read_toml(path) for path in paths if path not in parent.files}


def _merged_files(
    data: Mapping[str, Any], files: Mapping[Path, Mapping[str, Any]]
) -> Mapping[str, Any]:
    for path, table in files.items():
        with faults_in(path):
            data = merged(_with_defaults(data, table), table)
    return data


def _parent(name: str, folder: Path, child: Entry | None, children: tuple[Path, ...]) -> Locale:
    if is_path(name):
        path = (folder / name).resolve()
        return _from_folder(path.name, path, child, children)
    if name == ROOT:
        return _for_tag(ROOT)
    # Within a package, a locale goes by the name that the package gave it.
    if child:
        known = registry().built_in("locale") if child.built_in else registry().all("locale")
        for entry in known:
            if entry is not child and (entry.package, entry.name) == (child.package, name):
                return _registered(entry, children)
    # A plugin's locale may build on the built-in one that it replaces.
    plugins = not (child and (child.built_in or locale_tags.select(name) is child))
    if locale := _own_locale(name, children, plugins=plugins):
        return locale
    raise SettingsError(registry().with_failures(unknown("locale", name, locale_tags.tags())))


def _with_defaults(data: Mapping[str, Any], table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The data, with a component's own default for each list that `table` is the first to edit."""
    for kind, section in TABLES.items():
        for name, settings in table.get(section, {}).items():
            for key, value in settings.items():
                path = section, name, key
                if is_edit(value) and not has_path(data, path) and registry().has(kind, name):
                    default = registry().get(kind, name).component.data.get(key)
                    if isinstance(default, list | tuple):
                        data = merged(data, {section: {name: {key: default}}})
    return data
