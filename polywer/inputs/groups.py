"""Sorts the files that patterns find into groups, one for each data set and language.

A group is read like the paths of any run: a reference and hypotheses, or tables with both.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from polywer.errors import InputError, SettingsError
from polywer.inputs.languages import variety_of
from polywer.inputs.patterns import PathPattern, Values, fixed_length, is_pattern
from polywer.inputs.system_names import names_of_patterns
from polywer.sources.options import PathLike
from polywer.support.messages import counted, first_few
from polywer.values.datasets import label_of

_DIMENSIONS = {"dataset", "lang"}


@dataclass(frozen=True)
class GivenPath:
    """A file or a folder. The other fields are what a pattern says of it.

    files: under {id}, the file of each id. They are read as a folder, which `path` only names.
    """

    path: str
    system: str | None = None
    files: Mapping[str, str] | None = None

    @property
    def size(self) -> int:
        """In bytes. It is 0 for what cannot be measured."""
        paths = map(Path, self.files.values()) if self.files else [Path(self.path)]
        try:
            files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
            return sum(file.stat().st_size for file in files)
        except OSError:
            return 0


@dataclass
class FileGroup:
    """The files of one data set and language, as far as their paths say.

    first: what the first path gave, if that may be the reference. `others` gives the rest.
    further: the files of further references.
    names_systems: the paths tell several systems apart, so a table's own names are not enough.
    other_languages: those that the same data set has in other groups.
    """

    first: GivenPath | None
    others: list[GivenPath]
    further: list[GivenPath] = field(default_factory=list)
    dataset: str | None = None
    language: str | None = None
    names_systems: bool = False
    other_languages: Sequence[str] = ()

    @property
    def is_by_pattern(self) -> bool:
        return self.files[0].system is not None

    @property
    def files(self) -> list[GivenPath]:
        return [self.first, *self.others] if self.first else self.others


class _Key(NamedTuple):
    language: str | None
    dataset: str | None


class _Found:
    """What one path gave, by data set and language."""

    def __init__(self, path: str, name: str, taken: set[str], notes: list[str]) -> None:
        self.path = path
        self.placeholders: set[str | None] = set()
        self.by_key: dict[_Key, list[GivenPath]] = {_Key(None, None): [GivenPath(path, name)]}
        matches = {Path(path).as_posix(): Values()}
        if is_pattern(path):
            pattern = PathPattern(path)
            self.placeholders = pattern.names
            matches, passed_over = pattern.matches(without=taken)
            self.by_key = _by_key(pattern, matches, name)
            if passed_over:
                notes.append(
                    f"{path}: left out {counted(len(passed_over), 'file')} in which {{lang}} is no "
                    f"language tag: {first_few(passed_over)}."
                )
        self.files = set(matches)

    def serving(self, key: _Key) -> list[GivenPath]:
        """A path without {dataset} or {lang} serves every data set or language."""
        language = key.language if "lang" in self.placeholders else None
        dataset = key.dataset if "dataset" in self.placeholders else None
        return self.by_key.get(_Key(language, dataset), [])


def groups_of(
    paths: Sequence[PathLike], further: Sequence[PathLike] = ()
) -> tuple[list[FileGroup], list[str]]:
    """The groups, by language and then data set, and notes. Paths that are no patterns make one.

    further: the paths of further references.
    """
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(
                f"a {type(path).__name__} is not a path. Give each path as an argument of its "
                "own, or pass texts to polywer.score."
            )
    if not paths:
        raise InputError("give a reference and a hypothesis, or a table that holds both.")
    names, extra = ([os.fspath(path) for path in own] for own in (paths, further))
    if not any(map(is_pattern, [*names, *extra])):
        first, *others = map(GivenPath, names)
        return [FileGroup(first, others, list(map(GivenPath, extra)))], []

    notes: list[str] = []
    named = list(zip([*names, *extra], [*names_of_patterns(names), *extra], strict=True))
    found: dict[int, _Found] = {}
    taken: set[str] = set()
    # A file goes to the most specific pattern: ref_{lang}.txt before {system}_{lang}.txt.
    for at in sorted(range(len(named)), key=lambda at: -fixed_length(named[at][0])):
        found[at] = _Found(*named[at], taken, notes)
        taken |= found[at].files
    in_order = [found[at] for at in range(len(named))]
    return _grouped(in_order[: len(names)], in_order[len(names) :]), notes


def _grouped(found: Sequence[_Found], further: Sequence[_Found]) -> list[FileGroup]:
    """Raises `SettingsError` unless all systems' paths have the same {dataset} and {lang}."""
    first = found[0] if len(found) > 1 and "system" not in found[0].placeholders else None
    systems = found[1:] if first else found
    dimensions = systems[0].placeholders & _DIMENSIONS
    for each in [*found, *further]:
        own = each.placeholders & _DIMENSIONS
        if own - dimensions or (each in systems and own != dimensions):
            raise SettingsError(
                f"only one of {each.path} and {systems[0].path} has "
                f"{{{min(map(str, own ^ dimensions))}}}. Put it in the path of every system."
            )
    for each in further:
        if "system" in each.placeholders:
            raise SettingsError(f"{each.path}: a further reference cannot have a {{system}}.")
    complete = [each for each in found if each.placeholders & _DIMENSIONS == dimensions]
    keys = {key for each in complete for key in each.by_key}
    names = {given.system for each in found for own in each.by_key.values() for given in own}
    groups = []
    for key in sorted(keys, key=lambda key: (key.language or "", key.dataset or "")):
        group = FileGroup(
            next(iter(first.serving(key)), None) if first else None,
            [given for each in systems for given in each.serving(key)],
            [given for each in further for given in each.serving(key)],
            key.dataset,
            key.language,
            names_systems=len(names) > 1 or "system" in systems[0].placeholders,
            other_languages=[k.language for k in keys if k.language and k.dataset == key.dataset],
        )
        groups.append(group)
    return groups


def _by_key(
    pattern: PathPattern, matches: Mapping[str, Values], name: str
) -> dict[_Key, list[GivenPath]]:
    """The systems' files for each data set and language. `name` serves if there is no {system}."""
    files: dict[tuple[_Key, str], dict[str, str]] = {}
    labels: dict[tuple[_Key, str], str] = {}
    for path, values in matches.items():
        language = variety_of(values["lang"]) if "lang" in values else None
        place = _Key(language, values.get("dataset")), values.get("system", name)
        labels[place] = pattern.filled({k: v for k, v in values.items() if k != "id"})
        other = files.setdefault(place, {}).setdefault(values.get("id", ""), path)
        if other != path:
            where = label_of(place[0].dataset, language)
            raise InputError(
                f"{other} and {path} both match {pattern.text} for {place[1]}"
                f"{f' in {where}' if where else ''}. Tell them apart with a placeholder in place "
                "of the *, or move one away."
            )
    by_key: dict[_Key, list[GivenPath]] = {}
    for (key, system), own in files.items():
        given = (
            GivenPath(own[""], system) if "" in own else GivenPath(labels[key, system], system, own)
        )
        by_key.setdefault(key, []).append(given)
    return by_key
