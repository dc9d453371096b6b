"""Resolves each component's settings from its defaults, the locale and the user's options."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from polywer.components.kinds import Component, Option, Settings
from polywer.components.libraries import Library, name_of, release_of, text_version
from polywer.components.registry import Entry, registry
from polywer.errors import SettingsError, unknown
from polywer.locales.files import TABLES, ListEdits
from polywer.locales.loading import Locale
from polywer.recipes.recipe import digest_of
from polywer.support.messages import faults_in
from polywer.support.schema import check_data, describe_type, type_like

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Part(NamedTuple):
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
        """Calls a function of the component's. An error then names the component or its data."""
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

    def part(
        self,
        kind: str,
        name: str,
        normalize: Callable[[str], str],
        same: Callable[[str, str], bool] = str.__eq__,
        uses: Iterable[str] = (),
    ) -> Part:
        """A component with its `Settings`, which hold those of the others that it `uses`."""
        entry = registry().get(kind, name)
        component: Component = entry.component
        table = self._locale_table(kind, component)
        data = {key: table.get(key, default) for key, default in component.data.items()}
        options, recorded = {}, {}
        for key, option in component.options.items():
            default = table.get(key, option.default)
            options[key], recorded[key] = self._option(f"{name}.{key}", option, default)
        used = {other: self.part(kind, other, normalize, same) for other in uses}
        settings = Settings(
            data | options,
            self.locale.data["spaced"],
            normalize,
            same,
            {other: each.settings for other, each in used.items()},
        )
        part = Part(entry, settings, {"name": name, "revision": component.revision}, self.locale)
        # The tests check the built-in locales, so that users do not wait for it.
        if not self.locale.built_in:
            part.check()
        try:
            libraries = component.libraries
            part.record.update(
                options=json.loads(json.dumps(recorded)),
                data=digest_of(data) if data else None,
                libraries=self.record_libraries(
                    libraries(settings) if callable(libraries) else libraries
                ),
            )
        except Exception as error:
            raise entry.wrap_error(error) from error
        # A built-in's revision says when it changes. Other packages make no such promise.
        if not entry.built_in:
            part.record["package"] = {entry.package: entry.version}
            self.packages[entry.package] = entry.version
        # The steps that a step uses are in the recipe already.
        if used and kind == "metric":
            part.record["uses"] = [each.record for each in used.values()]
        return part

    def _option(self, name: str, option: Option, default: Any) -> tuple[Any, Any]:
        """An option's value for its component, and what the recipe holds of that."""
        self._known.add(name)
        default = self._preset.get(name, default)
        value = recorded = _convert(name, option, self.options.get(name, default))
        if name in self.options and value != _convert(name, option, default):
            self.changed.add(name)
        if option.code and value is not None:
            recorded = value.record
        if option.file and value is not None:
            self.files.setdefault(name, os.fspath(value))
            path = Path(value)
            value = str(path.resolve()) if path.exists() else os.fspath(value)
            recorded = {"sha256": option.digest(value) if option.digest else _sha256(name, path)}
        if name in self.options:
            # A file is parsed once, however often its step runs or its scorer is pickled.
            self.options[name] = Recorded(value) if option.parse else value
        return value, recorded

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
                with faults_in(self.locale.where(*path, key)):
                    _convert(key, component.options[key], value)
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


def _sha256(name: str, path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SettingsError(f"{name}: cannot read {path}: {error.strerror}.") from error
