"""Finds the installed plugins, and remembers which package gave each component."""

from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

import pluggy

from polywer import hookspecs
from polywer.errors import PluginError, PolywerError, SettingsError, unknown

KINDS = ("normalizer", "tokenizer", "metric", "reader", "locale")
OWN_PACKAGE = "polywer"


@dataclass(frozen=True, eq=False)
class Entry:
    kind: str
    component: Any
    package: str
    version: str

    def blame(self, error: Exception) -> PolywerError:
        """An error that this component raised, as one that names it and its package."""
        name = f"{self.kind} {self.component.name!r} (from {self.package} {self.version})"
        if isinstance(error, PolywerError):
            return error
        return PluginError(f"{name} failed: {type(error).__name__}: {error}")


class Registry:
    """Components by kind and name. A plugin at fault stops only the work that needs it."""

    def __init__(self) -> None:
        self.failures: list[str] = []
        self._entries: dict[str, dict[str, list[Entry]]] = {kind: {} for kind in KINDS}

    def add(self, plugin: object, package: str, version: str) -> None:
        """Registers a module, or any object, that implements the hooks."""
        manager = pluggy.PluginManager("polywer")
        manager.add_hookspecs(hookspecs)
        manager.register(plugin)
        manager.check_pending()
        found = [
            (component.name, Entry(kind, component, package, version))
            for kind in KINDS
            for components in getattr(manager.hook, f"polywer_{kind}s")()
            for component in components
        ]
        for name, entry in found:
            self._entries[entry.kind].setdefault(name, []).append(entry)

    def add_installed(self) -> None:
        for point in sorted(metadata.entry_points(group="polywer"), key=lambda point: point.value):
            package, version = _describe(point.dist)
            try:
                self.add(point.load(), package, version)
            except Exception as error:
                self.failures.append(
                    f"plugin {point.value} (from {package} {version}) did not load: "
                    f"{type(error).__name__}: {error}"
                )

    def names(self, kind: str) -> list[str]:
        return sorted(self._entries[kind])

    def all(self, kind: str) -> list[Entry]:
        return [entry for name in self.names(kind) for entry in self._entries[kind][name]]

    def get(self, kind: str, name: str) -> Entry:
        entries = self._entries[kind].get(name) if isinstance(name, str) else None
        if not entries:
            notes = [f"Note that {failure}" for failure in self.failures]
            raise SettingsError(" ".join([unknown(kind, name, self.names(kind)), *notes]))
        if len(entries) > 1:
            packages = " and ".join(entry.package for entry in entries)
            raise PluginError(
                f"{packages} each provide a {kind} named {name!r}. Uninstall one, or rename it."
            )
        return entries[0]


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


@cache
def library_version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        raise PluginError(f"this needs the library {name}. Run: pip install {name}") from None
