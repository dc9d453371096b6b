"""Checks the names in a locale's own files, including those that the current profile ignores."""

from collections.abc import Iterable, Mapping
from typing import Any

from polywer.components.registry import registry
from polywer.errors import SettingsError, unknown
from polywer.locales.files import TABLES
from polywer.locales.locale import Locale
from polywer.locales.tags import parse
from polywer.support.messages import faults_in


def check_names(locale: Locale) -> None:
    data = locale.data
    for path, table in locale.own_files.items():
        for kind, section in TABLES.items():
            for name in table.get(section, {}):
                _require(kind, [name], f"{path}: {section}.{name}")
        for name in table.get("profiles", {}):
            _check_profile(locale, name)
        if "regions" in table and path.name != "locale.toml":
            raise SettingsError(f"{path}: regions belongs in locale.toml.")
        for region in table.get("regions", ()):
            parsed = parse(f"mul-{region}")
            if not parsed or parsed.region != region:
                raise SettingsError(
                    f'{path}: regions: {region!r} is not a region\'s code, such as "KE" or "419".'
                )
    _require("metric", [data["main"]], locale.where("main"))
    _require("metric", data["default_metrics"], locale.where("default_metrics"))
    if data["main"] not in data["default_metrics"]:
        raise SettingsError(
            f"{locale.where('main')}: {data['main']!r} must also be in default_metrics."
        )
    _check_units(locale, data["units"], "units")


def _check_profile(locale: Locale, name: str) -> None:
    profile = locale.profile(name)
    if not isinstance(profile.get("steps"), list):
        known = locale.data["profiles"].keys() - {name}
        raise SettingsError(
            f"{locale.where('profiles', name)}: a new profile needs a list of steps. If it is not "
            f"new: {unknown('profile', name, known)}"
        )
    _require("normalizer", profile["steps"], locale.where("profiles", name, "steps"))
    _check_units(locale, locale.data["profiles"][name].get("units", {}), "profiles", name, "units")
    components = [entry.component for kind in TABLES for entry in registry().all(kind)]
    options = [f"{component.name}.{key}" for component in components for key in component.options]
    for option in profile["options"]:
        if option not in options:
            where = locale.where("profiles", name, "options", option)
            raise SettingsError(f"{where}: {unknown('option', option, options)}")


def _check_units(locale: Locale, units: Mapping[str, Any], *path: str) -> None:
    for unit, tokenizer in units.items():
        _require("tokenizer", [tokenizer], locale.where(*path, unit))


def _require(kind: str, names: Iterable[str], where: str) -> None:
    for name in names:
        with faults_in(where):
            registry().get(kind, name)
