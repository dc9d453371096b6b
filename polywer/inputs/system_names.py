"""Names systems by the shortest ends of their paths that tell them apart."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from polywer.inputs.folder import Folder, Side, without_extension

_OPEN_PARTS = re.compile(r"[-_. ]*(?:\{[^{}]*\}|\*)")
_UNNAMED = "hypothesis"


def names_of_sides(sides: Sequence[Side]) -> list[str]:
    # Not `resolve`, so that links keep their names.
    paths = [Path(os.path.abspath(side.name)) for side in sides]  # noqa: PTH100
    stems = [
        path if isinstance(side, Folder) else without_extension(path)
        for side, path in zip(sides, paths, strict=True)
    ]
    found = _distinct_ends([path.parts for path in stems], [path.parts for path in paths])
    return found or [f"{path.name} ({number})" for number, path in enumerate(stems, 1)]


def names_of_patterns(patterns: Sequence[str]) -> list[str]:
    """For patterns without {system}, which are told apart by their fixed parts."""
    stems = [without_extension(Path(pattern)).parts for pattern in patterns]
    # Parts that hold an id, as in {id}.asr.json, are used only if the rest cannot name the systems.
    for parts in [[part for part in own if "{id" not in part] for own in stems], stems:
        fixed = [
            [name for part in own if (name := _OPEN_PARTS.sub("", part).strip("-_. /"))]
            for own in parts
        ]
        if found := _distinct_ends(fixed):
            return found
    return list(patterns) if len(patterns) > 1 else [_UNNAMED]


def _distinct_ends(*forms: Sequence[Sequence[str]]) -> list[str] | None:
    """Each form has the parts of every path. At each length, the forms are tried in order."""
    for depth in range(1, max(map(len, forms[0])) + 1):
        for paths in forms:
            names = ["/".join(parts[-depth:]) or _UNNAMED for parts in paths]
            if len(set(names)) == len(names):
                return names
    return None
