"""A path with placeholders, such as out/{system}/{dataset}_{lang}.csv, and the files it finds."""

from __future__ import annotations

import glob
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from polywer.errors import InputError, SettingsError, unknown
from polywer.inputs.folder import is_stray
from polywer.inputs.languages import tag_of_cell

PLACEHOLDERS = ("system", "dataset", "lang", "id")

# {name}, {name=one,two} or *.
_OPEN_PART = re.compile(r"\{(\w+)(?:=([^{}]+))?\}|\*")
_MOST_WAYS = 64

# What each placeholder stands for in one path.
Values: TypeAlias = dict[str, str]


class _Placeholder(NamedTuple):
    """A * has no name. `choices` are the values that it may have, if any were listed."""

    name: str | None
    choices: Sequence[str]


def is_pattern(path: str) -> bool:
    """Whether a path has a placeholder. A file that really has that name is no pattern."""
    names = {part[1] for part in _OPEN_PART.finditer(path)}
    return not names.isdisjoint(PLACEHOLDERS) and not os.path.lexists(path)


def fixed_length(path: str) -> int:
    """How many characters of a path are not placeholders."""
    return len(_OPEN_PART.sub("", Path(path).as_posix()))


class PathPattern:
    """A parsed pattern. Raises `SettingsError` if a placeholder is unknown."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._parts: list[str | _Placeholder] = []
        text, done = Path(text).expanduser().as_posix(), 0
        for found in _OPEN_PART.finditer(text):
            if found[1] and found[1] not in PLACEHOLDERS:
                raise SettingsError(
                    f"{self.text}: {unknown('placeholder', found[1], PLACEHOLDERS)}"
                )
            choices = [each.strip() for each in found[2].split(",")] if found[2] else []
            self._parts += [text[done : found.start()], _Placeholder(found[1], choices)]
            done = found.end()
        self._parts.append(text[done:])
        self.names = {part.name for part in self._parts[1::2] if isinstance(part, _Placeholder)}
        self.names.discard(None)

    def filled(self, values: Values) -> str:
        """The pattern, with these values in place of their placeholders."""
        return _OPEN_PART.sub(lambda part: values.get(part[1], part[0]), self.text)

    def matches(self, without: Set[str]) -> tuple[dict[str, Values], list[str]]:
        """The values in each path that it finds, and the paths whose {lang} is no language.

        without: paths to pass over.

        Raises `InputError` if it finds nothing, or if a path can be cut up in two ways.
        """
        wild = "".join(glob.escape(part) if isinstance(part, str) else "*" for part in self._parts)
        fixed_depth = str(self._parts[0]).count("/")
        ways, passed_over = {}, []
        for path in sorted(Path(each).as_posix() for each in glob.iglob(wild)):  # noqa: PTH207
            if path in without or any(map(is_stray, path.split("/")[fixed_depth:])):
                continue
            if self.text.endswith(("/", os.sep)) and not Path(path).is_dir():
                continue
            found = self._ways(path)
            if own := [each for each in found if "lang" not in each or _is_language(each["lang"])]:
                ways[path] = own
            elif found:
                passed_over.append(path)
        if not ways:
            cause = f" In {passed_over[0]}, {{lang}} is no language tag." if passed_over else ""
            raise InputError(f"{self.text}: no file matches this pattern.{cause}")
        support = Counter(
            value for own in ways.values() for value in {v for r in own for v in r.items()}
        )
        return {path: self._best(path, own, support) for path, own in ways.items()}, passed_over

    def _ways(self, path: str) -> list[Values]:
        """Each different way to cut a path into the placeholders' values."""
        found: dict[tuple[tuple[str, str], ...], None] = {}
        for values in _cut(self._parts, path, {}):
            # macOS may give a name decomposed, which must still pair with the other side's.
            found[tuple((k, unicodedata.normalize("NFC", v)) for k, v in values.items())] = None
            if len(found) > _MOST_WAYS:
                raise InputError(
                    f"{path} matches {self.text} in over {_MOST_WAYS} ways. Separate the "
                    "placeholders by a character that their values do not hold."
                )
        return list(map(dict, found))

    def _best(self, path: str, ways: list[Values], support: Counter[tuple[str, str]]) -> Values:
        """Of several ways to read a path, the one whose values recur most in the other paths."""

        def evidence(values: Values) -> list[int]:
            return sorted(support[item] for item in values.items())

        best, *others = sorted(ways, key=evidence, reverse=True)
        if others and evidence(others[0]) == evidence(best):
            name = next(name for name in best if best[name] != others[0][name])
            raise InputError(
                f"{path} matches {self.text} in two ways: with {_shown(best)}, or with "
                f"{_shown(others[0])}. List the values that are meant, with commas between "
                f"them, as in {{{name}={best[name]}}}."
            )
        return best


def _cut(parts: Sequence[str | _Placeholder], rest: str, values: Values) -> Iterator[Values]:
    """Every way to match the rest of a path. No placeholder spans a path separator."""
    if not parts:
        if not rest:
            yield values
        return
    part, later = parts[0], parts[1:]
    if isinstance(part, str):
        if os.path.normcase(rest[: len(part)]) == os.path.normcase(part):
            yield from _cut(later, rest[len(part) :], values)
        return
    name = rest.partition("/")[0]
    for end in range(1 if part.name else 0, len(name) + 1):
        value = name[:end]
        if part.name is None:
            yield from _cut(later, rest[end:], values)
        elif values.get(part.name, value) == value and value in (part.choices or [value]):
            yield from _cut(later, rest[end:], {**values, part.name: value})


@cache
def _is_language(text: str) -> bool:
    try:
        tag_of_cell(text)
    except SettingsError:
        return False
    return True


def _shown(values: Values) -> str:
    return " and ".join(f"{name} {value!r}" for name, value in values.items())
