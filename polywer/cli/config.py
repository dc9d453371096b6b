"""--config: a command's inputs and options from a TOML file. The command line overrides them."""

import argparse
import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import rtoml

from polywer.cli.parsing import Parser
from polywer.errors import SettingsError, unknown
from polywer.locales.loading import is_path
from polywer.sources.storage import STANDARD_INPUT

# The commands that take --config. Each may have a table of its own in the file.
_COMMANDS = ("score", "compare", "errors", "explain", "normalize")
_PATHS = "paths"
_NAMES_A_FILE = ("FILE", "FOLDER", "PATH")


def with_config(command: str, arguments: Sequence[str]) -> list[str]:
    """The arguments, after those that their --config stands for and that they do not override."""
    if "-h" in arguments or "--help" in arguments:
        return list(arguments)
    given = _parser(command).parse_intermixed_args(arguments)
    if "config" not in given:
        return list(arguments)
    file = Path(given.config)
    if "profile" in given or "normalizer" in given:
        # Either flag on the command line overrides both keys in the file.
        given.profile = given.normalizer = None
    options, paths = [], []
    for key, (action, value) in _settings(command, file).items():
        try:
            if key == _PATHS:
                paths = [each for path in _texts(value) for each in _paths(path, file.parent)]
            # Each --set names its own option, and the last one wins.
            elif action.dest not in given or action.dest == "set":
                own = list(_options(key, action, value, file.parent))
                _parser(command).parse_args(own)
                options += own
        except SettingsError as error:
            raise SettingsError(f"{file}: {key}: {error}") from None
    return [*options, *([] if getattr(given, _PATHS, None) else paths), *arguments]


def _parser(command: str) -> Parser:
    """The command's parser, but one that requires nothing and gives only what was typed."""
    parser = Parser(prog=f"polywer {command}")
    import_module(f"polywer.cli.{command}").add_arguments(parser)
    for action in parser._actions:
        action.default, action.required = argparse.SUPPRESS, False
    return parser


def _actions(command: str) -> dict[str, argparse.Action]:
    """By their keys in the file, which are the long options without their dashes."""
    return {
        name.removeprefix("--"): action
        for action in _parser(command)._actions
        for name in action.option_strings or [f"--{action.dest}"]
        if name.startswith("--") and action.dest not in ("help", "config")
    }


def _settings(command: str, file: Path) -> dict[str, tuple[argparse.Action, Any]]:
    """The keys that apply to a command. Those of its own table override the shared ones."""
    table = _read(file)
    tables = {name: table.pop(name) for name in _COMMANDS if isinstance(table.get(name), dict)}
    actions = _actions(command)
    found: dict[str, tuple[str, Any]] = {}
    for keys in table, tables.get(command, {}):
        for written, value in keys.items():
            key = written.replace("_", "-")
            if key in actions:
                _, before = found.get(actions[key].dest, (key, None))
                if isinstance(before, dict) and isinstance(value, dict):
                    value = dict(_flat(before)) | dict(_flat(value))
                found[actions[key].dest] = key, value
                continue
            known = {*actions} if keys is not table else set().union(*map(_actions, _COMMANDS))
            if key not in known:
                raise SettingsError(f"{file}: {unknown('key', written, known)}")
    return {key: (actions[key], value) for key, value in found.values()}


def _read(file: Path) -> dict[str, Any]:
    try:
        table = rtoml.loads(file.read_text("utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"--config {file}: {error.strerror}.") from None
    except ValueError as error:
        raise SettingsError(f"{file} is not valid TOML in UTF-8: {error}.") from None
    if file.name != "pyproject.toml" and "tool" not in table:
        return table
    own = table["tool"].get("polywer") if isinstance(table.get("tool"), dict) else None
    if not isinstance(own, dict):
        raise SettingsError(f"{file} has no table [tool.polywer]. Put the settings there.")
    return own


def _options(key: str, action: argparse.Action, value: Any, folder: Path) -> Iterator[str]:
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise SettingsError("must be true or false.")
        if value:
            yield f"--{key}"
        return
    is_repeated = isinstance(action, argparse._AppendAction)
    if isinstance(value, dict) and "=" in str(action.metavar):
        value = [f"{name}={_text(each)}" for name, each in _flat(value)]
    elif isinstance(value, list) and not is_repeated:
        raise SettingsError("takes one value, not a list.")
    for text in _texts(value):
        yield f"--{key}={_resolved(text, action, folder)}"


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `fillers.mode = "keep"` as a table in a table."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _texts(value: Any) -> list[str]:
    return list(map(_text, value if isinstance(value, list) else [value]))


def _text(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise SettingsError(f"must be text, a number, true or false, not {value!r:.40}.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _resolved(text: str, action: argparse.Action, folder: Path) -> str:
    """A value, with any path in it taken from the folder of the file."""
    metavar = str(action.metavar)
    name, equals, value = text.partition("=") if "=" in metavar and "=" in text else ("", "", text)
    is_folder = action.dest == "locale" and is_path(value)
    # Unlike `Path.is_file`, this takes any text without raising.
    is_file = action.dest == "set" and "." in value and os.path.isfile(folder / value)  # noqa: PTH113
    if metavar.endswith(_NAMES_A_FILE) or is_folder or is_file:
        value = _within(folder, value)
    elif metavar == "MODULE:NAME":
        module, _, attribute = value.rpartition(":")
        stem = module.replace(".", "/")
        files = (_within(folder, each) for each in (module, f"{stem}.py", f"{stem}/__init__.py"))
        value = next((f"{each}:{attribute}" for each in files if Path(each).is_file()), value)
    return name + equals + value


def _within(folder: Path, path: str) -> str:
    path = os.path.expanduser(path)  # noqa: PTH111 (a Path would drop the ./ of a locale folder)
    return path if folder == Path() else os.path.join(folder, path)  # noqa: PTH118


def _paths(path: str, folder: Path) -> list[str]:
    """With the files that a * matches, as a shell would give them, unless it is a pattern."""
    if path == STANDARD_INPUT:
        return [path]
    if "*" in path and "{" not in path:
        matches = sorted(glob.glob(os.path.expanduser(path), root_dir=folder))  # noqa: PTH111, PTH207
        if matches:
            return [_within(folder, match) for match in matches]
    return [_within(folder, path)]
