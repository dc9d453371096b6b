"""A user's own function from text to text, given as a callable or as MODULE:NAME."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from polywer.components import fingerprints
from polywer.errors import PluginError, PolywerError, SettingsError, unknown


@dataclass(frozen=True)
class UserCode:
    """A loaded function.

    name, digest: what a recipe records. Neither depends on where the code lies.
    address: the MODULE:NAME from which another process can load it, if it was given as one.
    """

    function: Callable[[str], Any] = field(compare=False)
    name: str
    digest: str
    address: str | None = field(default=None, compare=False)

    @staticmethod
    def of(given: Any) -> UserCode:
        """From a function, a class whose instances are called, an instance, or MODULE:NAME.

        Raises `SettingsError` if there is no such thing, and `PluginError` if loading it fails.
        """
        if isinstance(given, UserCode):
            return given
        if isinstance(given, str):
            return _load(given)
        name = fingerprints.name_of(given)
        return UserCode(_callable(given, name), name, fingerprints.digest_of_callable(given))

    @property
    def record(self) -> dict[str, str]:
        return {"name": self.name, "source": self.digest}

    def __call__(self, text: str) -> str:
        try:
            result = self.function(text)
        except Exception as error:
            raise PluginError(f"{self.name} failed on {text!r:.80}: {_described(error)}") from error
        if not isinstance(result, str):
            raise PluginError(
                f"{self.name} gave {result!r:.60} for {text!r:.60}. It must return a str."
            )
        return str.__str__(result)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.address:
            return _load, (self.address,)
        import cloudpickle

        try:
            pickled = cloudpickle.dumps(self.function)
        except (pickle.PicklingError, TypeError, AttributeError, RuntimeError):
            # A worker that cannot rebuild a scorer leaves the work to the first process.
            pickled = b""
        return _unpickle, (pickled, self.name, self.digest)


def _unpickle(pickled: bytes, name: str, digest: str) -> UserCode:
    try:
        return UserCode(pickle.loads(pickled), name, digest)
    except Exception as error:
        raise PluginError(f"{name} cannot be pickled. Give it as MODULE:NAME.") from error


def _load(address: str) -> UserCode:
    place, _, attribute = address.rpartition(":")
    if not place or not all(part.isidentifier() for part in attribute.split(".")):
        raise SettingsError(
            f"{address!r} names no function. Write MODULE:NAME, as in mine:clean or mine.py:clean."
        )
    module = _module(place)
    try:
        found = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        names = [name for name, each in vars(module).items() if callable(each) and name[0] != "_"]
        raise SettingsError(f"{place}: {unknown('name', attribute, names)}") from None
    if file := getattr(module, "__file__", None):
        place = str(Path(file).resolve())
    if fingerprints.is_named_by_its_source(found):
        name, digest = fingerprints.name_of(found), fingerprints.digest_of_callable(found)
    else:
        # The module built this object, so the module's source identifies it.
        name = f"{fingerprints.module_name(module)}:{attribute}"
        digest = fingerprints.digest_of_sources(module, inspect.getmodule(type(found)))
    is_source = place.endswith(".py")
    return UserCode(
        _callable(found, name), name, digest, f"{place}:{attribute}" if is_source else address
    )


def _callable(given: Any, name: str) -> Callable[[str], Any]:
    if isinstance(given, type):
        with _running(f"{name}()"):
            given = given()
    if not callable(given):
        raise SettingsError(
            f"{name} cannot be called. Give a function from text to text, or a class whose "
            "instances are such functions."
        )
    function: Callable[[str], Any] = given
    return function


def _module(place: str) -> ModuleType:
    if place.endswith(".py") or os.sep in place or "/" in place:
        file = Path(place).expanduser().resolve()
        if not file.is_file():
            raise SettingsError(f"{place}: no such file.")
        return _module_in(file)
    if not all(part.isidentifier() for part in place.split(".")):
        raise SettingsError(f"{place!r} is neither a module's name nor the path of a .py file.")
    local = Path(*place.split("."))
    for file in local / "__init__.py", local.with_suffix(".py"):
        if file.is_file():
            return _module_in(file.resolve(), Path.cwd())
    with _running(f"importing {place}"):
        return importlib.import_module(place)


def _module_in(file: Path, *also_searched: Path) -> ModuleType:
    """Imports a file as part of its package, if it has one, so that its own imports work."""
    root, name = fingerprints.package_of(file)
    with _searching([root.parent, *also_searched]), _running(f"importing {file}"):
        top = name.partition(".")[0]
        taken = getattr(sys.modules.get(top), "__file__", None) or ""
        if top not in sys.modules or Path(taken).resolve().is_relative_to(root):
            return importlib.import_module(name)
        # Another module has this name, as the standard library's has for a numbers.py.
        alias = f"{top}_{fingerprints.short_digest(str(root))}"
        if alias not in sys.modules:
            start = root / "__init__.py" if root.is_dir() else root
            spec = importlib.util.spec_from_file_location(alias, start)
            if spec is None or spec.loader is None:
                raise SettingsError(f"{file} is not a .py file.")
            sys.modules[alias] = module = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(module)
            except BaseException:
                del sys.modules[alias]
                raise
        return importlib.import_module(alias + name.removeprefix(top))


@contextmanager
def _searching(folders: list[Path]) -> Iterator[None]:
    """The folders come first for this import, and stay last for imports within the function."""
    names = list(map(str, folders))
    sys.path[:0] = names
    # No __pycache__ is left among the user's files.
    wrote, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote
        for name in names:
            sys.path.remove(name)
            if name not in sys.path:
                sys.path.append(name)


@contextmanager
def _running(what: str) -> Iterator[None]:
    """What the code prints must not end up among the results."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except PolywerError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"{what} failed: {_described(error)}") from error


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
