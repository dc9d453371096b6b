"""Finds the installed plugins, and remembers which package gave each component."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import metadata
from typing import Any

import pluggy

from polywer.components import hookspecs
from polywer.components.kinds import Deferred, LocaleFolder, Metric, Normalizer, Tokenizer
from polywer.components.reader import Reader
from polywer.errors import PluginError, PolywerError, SettingsError, unknown
from polywer.version import VERSION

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
_GROUP = "polywer"


class Entry:
    """A component, with the package that gave it."""

    def __init__(self, kind: str, component: Any, package: str, version: str) -> None:
        self.kind, self.package, self.version = kind, package, version
        self.name: str = component.name
        self._component = component

    @property
    def component(self) -> Any:
        component = self._component
        if isinstance(component, Deferred):
            component = self._component = component.load()
        return component

    @property
    def built_in(self) -> bool:
        return self.package == OWN_PACKAGE

    def __str__(self) -> str:
        return f"{self.kind} {self.name!r} (from {self.package} {self.version})"

    def wrap_error(self, error: Exception) -> PolywerError:
        """An error that this component raised, as one that names it and its package."""
        if not isinstance(error, PolywerError):
            return PluginError(f"{self} failed: {type(error).__name__}: {error}")
        # An error that another component raised within this one names that one already.
        if not self.built_in and " (from " not in str(error):
            error.args = (f"{error} The message is from the {self}.",)
        return error


class Registry:
    """Components by kind and name. A plugin at fault stops only the work that needs it.

    No plugin can replace a built-in component, so other packages are looked for and imported only
    when the built-in ones cannot answer.
    """

    def __init__(self) -> None:
        self._entries: dict[str, dict[str, list[Entry]]] = {kind: {} for kind in KINDS}
        self._others: tuple[list[Entry], list[str]] | None = None

    def add(self, plugins: Iterable[object], package: str, version: str) -> None:
        """Registers all that some modules, or any objects, give through the hooks."""
        for kind, component in _components(plugins):
            entry = Entry(kind, component, package, version)
            self._entries[kind].setdefault(entry.name, []).append(entry)

    @property
    def failures(self) -> list[str]:
        """Why each plugin that did not load failed."""
        return self._of_other_packages()[1]

    def built_in(self, kind: str) -> list[Entry]:
        """polywer's own components, in the order of their names."""
        named = sorted(self._entries[kind].items())
        return [entry for _, entries in named for entry in entries if entry.built_in]

    def all(self, kind: str) -> list[Entry]:
        own = [entry for entries in self._entries[kind].values() for entry in entries]
        others = [entry for entry in self._of_other_packages()[0] if entry.kind == kind]
        return sorted(own + others, key=lambda entry: entry.name)

    def names(self, kind: str) -> list[str]:
        return list(dict.fromkeys(entry.name for entry in self.all(kind)))

    def get(self, kind: str, name: str) -> Entry:
        entries = self._named(kind, name) if isinstance(name, str) else None
        if not entries:
            raise SettingsError(self.with_failures(unknown(kind, name, self.names(kind))))
        return only(entries)

    def has(self, kind: str, name: str) -> bool:
        return bool(self._named(kind, name))

    def with_failures(self, message: str) -> str:
        """A message about something missing, with the plugins that might have given it."""
        return " ".join([message, *(f"Note that {failure}" for failure in self.failures)])

    def _named(self, kind: str, name: str) -> list[Entry]:
        """A family, such as the metric `terms`, also answers to `terms:drugs`."""
        if kind != "locale" and name in self._entries[kind]:
            return self._entries[kind][name]
        entries = self.all(kind)
        family, _, label = name.partition(":")
        return [entry for entry in entries if entry.name == name] or [
            entry
            for entry in entries
            if label and entry.name == family and getattr(entry.component, "family", False)
        ]

    def _of_other_packages(self) -> tuple[list[Entry], list[str]]:
        """Their components, and a message for each plugin that did not load."""
        if self._others is None:
            entries, failures = [], []
            for point in sorted(metadata.entry_points(group=_GROUP), key=lambda each: each.value):
                package, version = _describe(point.dist)
                try:
                    if package != OWN_PACKAGE:
                        entries += self._load(point, package, version)
                except (Exception, SystemExit) as error:
                    kind = "" if isinstance(error, PluginError) else f"{type(error).__name__}: "
                    plugin = f"plugin {point.value} (from {package} {version})"
                    failures.append(f"{plugin} did not load: {kind}{error}")
            self._others = entries, failures
        return self._others

    def _load(self, point: metadata.EntryPoint, package: str, version: str) -> list[Entry]:
        # Standard output is for results.
        with redirect_stdout(sys.stderr):
            found = [Entry(*each, package, version) for each in _components([point.load()])]
            for entry in found:
                # Refuse the whole plugin, or its locales would silently use the built-in component.
                if entry.kind != "locale" and entry.component.name in self._entries[entry.kind]:
                    raise PluginError(
                        f"{OWN_PACKAGE} has a {entry.kind} named {entry.name!r} already. "
                        f"{package} must give its own another name."
                    )
        return found


def only(entries: list[Entry]) -> Entry:
    """The single entry with some name. Raises `PluginError` if several packages provide it."""
    first, *others = entries
    if others:
        packages = " and ".join(entry.package for entry in entries)
        raise PluginError(
            f"{packages} each provide a {first.kind} named {first.name!r}. "
            "Uninstall one, or rename it."
        )
    return first


def _components(plugins: Iterable[object]) -> Iterator[tuple[str, Any]]:
    """The kind and the component of all that some plugins give."""
    manager = pluggy.PluginManager("polywer")
    manager.add_hookspecs(hookspecs)
    for plugin in plugins:
        manager.register(plugin)
        _check_hooks(plugin, [hook.name for hook in manager.get_hookcallers(plugin) or ()])
    for hook, kind in _HOOKS.items():
        for components in getattr(manager.hook, hook)():
            for component in components:
                if not isinstance(component, (_TYPES[kind], Deferred)):
                    wanted = _TYPES[kind].__name__
                    raise PluginError(f"{hook} gave {component!r:.60}, which is not a {wanted}.")
                if not isinstance(getattr(component, "name", None), str):
                    raise PluginError(f"{hook} gave a {kind} whose name is not text.")
                yield kind, component


def _check_hooks(plugin: object, marked: list[str]) -> None:
    named = [n for n in dir(plugin) if n.startswith("polywer_") and callable(getattr(plugin, n))]
    for name in marked + named:
        if name not in _HOOKS:
            raise PluginError(unknown("hook", name, _HOOKS))
        if name not in marked:
            raise PluginError(f"{name} lacks the decorator @hookimpl.")
    if not marked:
        raise PluginError(f"it has none of the hooks {', '.join(_HOOKS)}.")


@cache
def _describe(distribution: metadata.Distribution) -> tuple[str, str]:
    fields = distribution.metadata
    return fields["Name"], fields["Version"]


@cache
def registry() -> Registry:
    """The components of every installed plugin."""
    installed = Registry()
    points = metadata.distribution(OWN_PACKAGE).entry_points.select(group=_GROUP)
    installed.add([point.load() for point in points], OWN_PACKAGE, VERSION)
    return installed
