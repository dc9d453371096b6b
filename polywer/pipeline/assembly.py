"""Resolves each component's settings from its defaults, the locale and the user's options."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polywer.components.kinds import Component, Option, Settings
from polywer.components.libraries import Library, name_of, release_of, text_version
from polywer.components.registry import OWN_PACKAGE, Entry, registry
from polywer.errors import SettingsError, unknown
from polywer.locales.files import TABLES, ListEdits
from polywer.locales.loading import Locale
from polywer.recipes.recipe import digest_of
from polywer.support.schema import check_data, describe_type, type_like

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Part:
    """A component with its settings, and its entry in the recipe."""

    entry: Entry
    settings: Settings
    record: dict[str, Any]
    locale: Locale

    def check(self) -> None:
        self.guard(self.entry.component.validate, self.settings)

    def build(self) -> Any:
        return self.guard(self.entry.component.build, self.settings)

    def guard(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            raise self.locale.wrap_error(self.entry, error) from error


@dataclass(frozen=True)
class Recorded:
    """An option's value from a recipe. It is never parsed, as parsing may open what it names."""

    value: Any


class Assembly:
    """Makes the parts of one scorer, and keeps track of the options that they took.

    options: the user's. They override `preset`, which are the profile's.
    files: the path, as it was given, of each option that is a file.
    changed: the options that the user gave a value other than their default.
    packages: the release of each plugin and library in use.
    """

    def __init__(
        self, locale: Locale, preset: Mapping[str, Any], options: Mapping[str, Any]
    ) -> None:
        self.locale = locale
        self.options = dict(options)
        self.files: dict[str, str] = {}
        self.changed: set[str] = set()
        self.packages = dict(locale.packages)
        self._preset = preset
        self._known: set[str] = set()

    def part(self, kind: str, name: str, normalize: Callable[[str], str]) -> Part:
        entry = registry().get(kind, name)
        component: Component = entry.component
        given = self._locale_table(kind, component)
        data = {key: given.get(key, default) for key, default in component.data.items()}
        options, recorded = {}, {}
        for key, option in component.options.items():
            full = f"{name}.{key}"
            self._known.add(full)
            default = self._preset.get(full, given.get(key, option.default))
            value = _convert(full, option, self.options.get(full, default))
            options[key] = recorded[key] = value
            if option.code and value is not None:
                recorded[key] = value.record
            if option.file and value is not None:
                self.files.setdefault(full, os.fspath(value))
                path = Path(value)
                options[key] = str(path.resolve()) if path.exists() else os.fspath(value)
                digest = option.digest(options[key]) if option.digest else file_digest(full, path)
                recorded[key] = {"sha256": digest}
            if full in self.options:
                # A file is parsed once, however often its step runs or its scorer is pickled.
                self.options[full] = Recorded(value) if option.parse else options[key]
                if value != _convert(full, option, default):
                    self.changed.add(full)
        settings = Settings({**data, **options}, self.locale.data["spaced"], normalize)
        record: dict[str, Any] = {}
        part = Part(entry, settings, record, self.locale)
        # The tests check the built-in locales, so that users do not wait for it.
        if not self.locale.built_in:
            part.check()
        libraries = component.libraries
        try:
            names = libraries(settings) if callable(libraries) else libraries
            record |= {
                "name": name,
                "revision": component.revision,
                "options": json.loads(json.dumps(recorded)),
                "data": digest_of(data) if data else None,
                "libraries": self.record_libraries(names),
            }
        except Exception as error:
            raise entry.wrap_error(error) from error
        # A built-in's revision says when it changes. Other packages make no such promise.
        if entry.package != OWN_PACKAGE:
            record["package"] = {entry.package: entry.version}
            self.packages[entry.package] = entry.version
        return part

    def record_libraries(self, libraries: Iterable[str | Library]) -> dict[str, str]:
        """What the digest holds of these libraries. Their releases go into `packages`."""
        versions = {name_of(library): text_version(library) for library in libraries}
        self.packages |= {name: release_of(name) for name in versions}
        return {name: version for name, version in versions.items() if version}

    def refuse_unused_options(self) -> None:
        for name in sorted(self.options.keys() - self._known, key=str):
            raise SettingsError(
                f"{unknown('option', name, self._known)} "
                "Only the steps, tokenizers and metrics in use can be set."
            )

    def _locale_table(self, kind: str, component: Component) -> Mapping[str, Any]:
        path = TABLES[kind], component.name
        table: Mapping[str, Any] = self.locale.data.get(path[0], {}).get(path[1], {})
        for key, value in table.items():
            if key not in component.data and key not in component.options:
                problem = unknown("key", key, [*component.data, *component.options])
                raise SettingsError(f"{self.locale.where(*path, key)}: {problem}")
            if type_like(component.data.get(key)) is list and isinstance(value, dict):
                # A valid table of edits would have been merged into the list, so this one fails.
                check_data(value, ListEdits, self.locale.where(*path, key))
            if key in component.options:
                try:
                    _convert(key, component.options[key], value)
                except SettingsError as error:
                    raise SettingsError(f"{self.locale.where(*path, key)}: {error}") from None
        return table


def _convert(name: str, option: Option, value: Any) -> Any:
    """A value from Python or the command line, as the type of the option's default."""
    if option.code and value is not None:
        return _user_code(value)
    if isinstance(value, Recorded):
        value = value.value
        if option.parse:
            check_data(value, type_like(option.parse(option.default)), name)
            return value
    if option.parse:
        return option.parse(value)
    if option.file:
        if not (value is None or isinstance(value, str | os.PathLike)):
            raise SettingsError(f"{name} must be the path of a file, not {value!r}.")
        return value
    if isinstance(value, str) and value in option.choices:
        return value
    kind = type(option.default)
    converted = value
    if isinstance(value, str) and kind is bool:
        converted = _BOOLEANS.get(value.lower())
    elif kind in (int, float) and type(value) in (str, int):
        try:
            converted = kind(value)
        except ValueError:
            converted = None
    if option.default is not None and type(converted) is not kind:
        also = "".join(f", or {choice}" for choice in option.choices) if kind is bool else ""
        raise SettingsError(f"{name} must be {describe_type(kind)}{also}, not {value!r}.")
    if option.choices and kind is not bool and converted not in option.choices:
        raise SettingsError(unknown(name, value, option.choices))
    return converted


def _user_code(value: Any) -> Any:
    from polywer.components.user_code import UserCode

    if isinstance(value, Recorded):
        name = value.value.get("name") if isinstance(value.value, dict) else value.value
        raise SettingsError(
            f"it needs the normalizer {name!r}, and a recipe never runs code. Give it "
            "again with --normalizer, or as normalizer= in Python."
        )
    return UserCode.of(value)


def file_digest(name: str, path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SettingsError(f"{name}: cannot read {path}: {error.strerror}.") from error
