"""Finds the installed plugins, and remembers which package gave each component."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

import pluggy

from polywer.components import hookspecs
from polywer.components.kinds import LocaleFolder, Metric, Normalizer, Tokenizer
from polywer.components.reader import Reader
from polywer.errors import PluginError, PolywerError, SettingsError, unknown

_TYPES: Mapping[str, type] = {
    "normalizer": Normalizer,
    "tokenizer": Tokenizer,
    "metric": Metric,
    "reader": Reader,
    "locale": LocaleFolder,
}
_HOOKS = {f"polywer_{kind}s": kind for kind in _TYPES}
KINDS = tuple(_TYPES)
OWN_PACKAGE = "polywer"


@dataclass(frozen=True, eq=False)
class Entry:
    kind: str
    component: Any
    package: str
    version: str

    @property
    def built_in(self) -> bool:
        return self.package == OWN_PACKAGE

    def __str__(self) -> str:
        return f"{self.kind} {self.component.name!r} (from {self.package} {self.version})"

    def wrap_error(self, error: Exception) -> PolywerError:
        """An error that this component raised, as one that names it and its package."""
        if not isinstance(error, PolywerError):
            return PluginError(f"{self} failed: {type(error).__name__}: {error}")
        # An error that another component raised within this one names that one already.
        if not self.built_in and " (from " not in str(error):
            error.args = (f"{error} The message is from the {self}.",)
        return error


class Registry:
    """Components by kind and name. A plugin at fault stops only the work that needs it."""

    def __init__(self) -> None:
        self.failures: list[str] = []
        self._entries: dict[str, dict[str, list[Entry]]] = {kind: {} for kind in KINDS}

    def add(self, plugin: object, package: str, version: str) -> None:
        """Registers all that a module, or any object, gives through the hooks, or else nothing."""
        found = [Entry(kind, each, package, version) for kind, each in _components(plugin)]
        for entry in found:
            # Refuse the whole plugin, or its locales would silently use the built-in component.
            if entry.kind != "locale" and self._is_built_in(entry.kind, entry.component.name):
                raise PluginError(
                    f"{OWN_PACKAGE} has a {entry.kind} named {entry.component.name!r} already. "
                    f"{package} must give its own another name."
                )
        for entry in found:
            self._entries[entry.kind].setdefault(entry.component.name, []).append(entry)

    def add_installed(self) -> None:
        points = [
            (*_describe(point.dist), point) for point in metadata.entry_points(group="polywer")
        ]
        points.sort(key=lambda each: (each[0] != OWN_PACKAGE, each[2].value))
        for package, version, point in points:
            try:
                # Standard output is for results.
                with redirect_stdout(sys.stderr):
                    self.add(point.load(), package, version)
            except (Exception, SystemExit) as error:
                kind = "" if isinstance(error, PluginError) else f"{type(error).__name__}: "
                self.failures.append(
                    f"plugin {point.value} (from {package} {version}) did not load: {kind}{error}"
                )

    def names(self, kind: str) -> list[str]:
        return sorted(self._entries[kind])

    def all(self, kind: str) -> list[Entry]:
        return [entry for name in self.names(kind) for entry in self._entries[kind][name]]

    def get(self, kind: str, name: str) -> Entry:
        entries = self._named(kind, name) if isinstance(name, str) else None
        if not entries:
            raise SettingsError(self.with_failures(unknown(kind, name, self.names(kind))))
        return only(entries)

    def has(self, kind: str, name: str) -> bool:
        return bool(self._named(kind, name))

    def _named(self, kind: str, name: str) -> list[Entry]:
        """A family, such as the metric `terms`, also answers to `terms:drugs`."""
        if name in self._entries[kind]:
            return self._entries[kind][name]
        family, _, label = name.partition(":")
        entries = self._entries[kind].get(family, []) if label else []
        return [entry for entry in entries if getattr(entry.component, "family", False)]

    def with_failures(self, message: str) -> str:
        """A message about something missing, with the plugins that might have given it."""
        return " ".join([message, *(f"Note that {failure}" for failure in self.failures)])

    def _is_built_in(self, kind: str, name: str) -> bool:
        return any(entry.built_in for entry in self._entries[kind].get(name, ()))


def only(entries: list[Entry]) -> Entry:
    """The single entry with some name. Raises `PluginError` if several packages provide it."""
    first, *others = entries
    if others:
        packages = " and ".join(entry.package for entry in entries)
        raise PluginError(
            f"{packages} each provide a {first.kind} named {first.component.name!r}. "
            "Uninstall one, or rename it."
        )
    return first


def _components(plugin: object) -> Iterator[tuple[str, Any]]:
    manager = pluggy.PluginManager("polywer")
    manager.add_hookspecs(hookspecs)
    manager.register(plugin)
    marked = [name for name, hook in vars(manager.hook).items() if hook.get_hookimpls()]
    named = [n for n in dir(plugin) if n.startswith("polywer_") and callable(getattr(plugin, n))]
    for name in marked + named:
        if name not in _HOOKS:
            raise PluginError(unknown("hook", name, _HOOKS))
        if name not in marked:
            raise PluginError(f"{name} lacks the decorator @hookimpl.")
    if not marked:
        raise PluginError(f"it has none of the hooks {', '.join(_HOOKS)}.")
    for name in marked:
        kind = _HOOKS[name]
        for components in getattr(manager.hook, name)():
            for component in components:
                if not isinstance(component, _TYPES[kind]):
                    wanted = _TYPES[kind].__name__
                    raise PluginError(f"{name} gave {component!r:.60}, which is not a {wanted}.")
                if not isinstance(vars(component)["name"], str):
                    raise PluginError(f"{name} gave a {kind} whose name is not text.")
                yield kind, component


@cache
def _describe(distribution: metadata.Distribution) -> tuple[str, str]:
    fields = distribution.metadata
    return fields["Name"], fields["Version"]


@cache
def registry() -> Registry:
    """The components of every installed plugin."""
    installed = Registry()
    installed.add_installed()
    return installed
