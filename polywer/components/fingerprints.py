"""A name and a digest for a user's code, which do not depend on the folder that it lies in."""

from __future__ import annotations

import ast
import hashlib
import inspect
from collections.abc import Iterator, Mapping, Set
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

# Code, and the kinds of file in which a package keeps its word lists.
_SOURCES = {".py", ".pyx", ".json", ".toml", ".yaml", ".yml", ".txt", ".tsv", ".csv"}
_INSTALLED = {"site-packages", "dist-packages"}
_DEEPEST = 6


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def package_of(file: Path) -> tuple[Path, str]:
    """A file's outermost package, or the file if it is in none, and its name as a module."""
    root = file
    while (root.parent / "__init__.py").is_file() and root.parent.name:
        root = root.parent
    parts = file.relative_to(root.parent).with_suffix("").parts
    return root, ".".join(part for part in parts if part != "__init__")


def module_name(module: ModuleType | None) -> str:
    file = _file_of(module)
    return package_of(file)[1] if file else getattr(module, "__name__", "builtins")


def name_of(given: Any) -> str:
    """MODULE:NAME of a function or a class, or else of the object's class."""
    definition = _definition(given)
    return f"{module_name(inspect.getmodule(definition))}:{definition.__qualname__}"


def is_named_by_its_source(given: Any) -> bool:
    """Whether it is a function or a class at the top of a file, with no settings of its own."""
    is_plain = isinstance(given, type) or (
        isinstance(given, FunctionType) and not given.__closure__
    )
    return is_plain and "<" not in given.__qualname__ and bool(_file_of(inspect.getmodule(given)))


def digest_of_callable(given: Any) -> str:
    """A digest of its package's source and, unless that identifies it, of the object's contents."""
    sources = _sources_when_first_seen(_definition(given))
    if is_named_by_its_source(given):
        return sources
    return short_digest(sources + _contents(given, _DEEPEST))


def digest_of_sources(*modules: ModuleType | None) -> str:
    """A digest of the modules' packages, and of the user's sibling modules that they import."""
    roots = [package_of(file)[0] for file in map(_file_of, modules) if file]
    found: dict[str, str] = {}
    seen = set()
    while roots:
        root = roots.pop()
        if root in seen:
            continue
        seen.add(root)
        for file in _files_in(root):
            # Git changes line endings from one system to another.
            content = file.read_bytes().replace(b"\r\n", b"\n")
            found[file.relative_to(root.parent).as_posix()] = hashlib.sha256(content).hexdigest()
            if file.suffix == ".py" and root.parent.name not in _INSTALLED:
                roots += _imported_from(root.parent, content)
    return short_digest(repr(sorted(found.items())))


@lru_cache(maxsize=64)
def _sources_when_first_seen(definition: Any) -> str:
    """Cached, because editing the files later does not change the code that was loaded."""
    return digest_of_sources(inspect.getmodule(definition))


def _definition(given: Any) -> Any:
    """The function or class in which the code behind a callable was written."""
    while isinstance(given, partial):
        given = given.func
    given = inspect.unwrap(getattr(given, "__func__", given))
    return given if isinstance(given, type) or inspect.isroutine(given) else type(given)


def _file_of(module: ModuleType | None) -> Path | None:
    """None for the standard library, and for code that was typed at a prompt or in a notebook."""
    file = getattr(module, "__file__", None)
    if not file or not Path(file).is_file():
        return None
    is_standard = Path(file).is_relative_to(Path(inspect.__file__).parent)
    return None if is_standard and _INSTALLED.isdisjoint(Path(file).parts) else Path(file).resolve()


def _files_in(root: Path) -> list[Path]:
    if root.is_file():
        return [root]
    return [
        file
        for file in root.rglob("*")
        if file.suffix in _SOURCES and file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(root).parts)
    ]


def _imported_from(folder: Path, source: bytes) -> Iterator[Path]:
    """The modules and packages in a folder that a source imports."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return
    for node in nodes:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        for name in names:
            path = folder.joinpath(*name.split("."))
            for file in path / "__init__.py", path.with_suffix(".py"):
                if file.is_file():
                    yield package_of(file)[0]


def _contents(value: Any, depth: int) -> str:
    """What an object holds, as text that is the same in every process."""
    if value is None or isinstance(value, str | bytes | int | float):
        return repr(value)
    if isinstance(value, ModuleType):
        return value.__name__
    if not depth:
        return type(value).__qualname__
    parts = [_contents(part, depth - 1) for part in _parts(value)]
    if isinstance(value, Set):
        parts.sort()
    return short_digest(f"{getattr(value, '__qualname__', type(value).__qualname__)}{parts}")


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [each for item in value.items() for each in item]
    if isinstance(value, list | tuple | Set):
        return list(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, type | FunctionType) and is_named_by_its_source(value):
        return [_sources_when_first_seen(value)]
    if isinstance(value, FunctionType):
        used = inspect.getclosurevars(value)
        defaults = value.__defaults__, value.__kwdefaults__
        return [value.__code__, *defaults, used.nonlocals, used.globals]
    if isinstance(value, type):
        return [each for each in vars(value).values() if isinstance(each, FunctionType)]
    # The attributes of a partial function, a method, a cached function and a compiled pattern.
    names = "func", "args", "keywords", "__self__", "__func__", "__wrapped__", "pattern", "flags"
    return [
        type(value),
        getattr(value, "__dict__", None),
        *(getattr(value, n, None) for n in names),
    ]
