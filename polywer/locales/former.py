"""Lets a folder go on building on what a built-in parent had in polywer 0.1.0 and has lost since.

The root's folder `former` has a file for each built-in locale of that release, with the values that
a child may still name or edit.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

from polywer.components.registry import registry
from polywer.errors import SettingsError
from polywer.locales.files import is_edit, merged, read_toml
from polywer.locales.locale import Locale

Table = Mapping[str, Any]


def inherited_data(parent: Locale, root: Path, tables: Iterable[Table]) -> Table:
    """The data that a third party's folder is merged over.

    Args:
        parent: its parent locale.
        root: the folder of the root locale.
        tables: the folder's own files.
    """
    built_in = [path.parent.name for path in parent.files if path.parent.parent == root.parent]
    paths = [root / "former" / f"{name}.toml" for name in dict.fromkeys(built_in)]
    # No folder of that time has a parent in a language that is newer.
    if not paths[-1].with_stem(built_in[-1].partition("-")[0]).is_file():
        return parent.data
    former: Table = reduce(_overlaid, (read_toml(path) for path in paths if path.is_file()), {})
    for path in [path for path in parent.files if root.parent not in path.parents]:
        # An ancestor that edits a list of today is not from that time.
        with suppress(SettingsError):
            former = merged(former, parent.files[path])
    own: Table = reduce(_overlaid, tables, {})
    steps = dict(parent.data["steps"])
    for name in own.get("steps", {}).keys() & former["steps"].keys() & steps.keys():
        if migrate := registry().get("normalizer", name).component.migrate:
            # Data of the wrong type is refused later, with a message that names its key.
            with suppress(AttributeError, TypeError):
                steps[name] = migrate(steps[name], own["steps"][name], former["steps"][name])
    return _with_former_lists({**parent.data, "steps": steps}, own, former)


def _overlaid(base: Table, over: Table) -> Table:
    """Like `merged`, but the edits of a list stay as they are written."""
    both = [key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict)]
    return {**base, **over, **{key: _overlaid(base[key], over[key]) for key in both}}


def _with_former_lists(data: Table, own: Table, former: Table) -> Table:
    """The data, with the former list wherever `own` has edits that today's value cannot take."""
    result = dict(data)
    for key in [key for key in own if key in former and isinstance(own[key], dict)]:
        today = data.get(key, {})
        if isinstance(former[key], dict) and isinstance(today, dict):
            if restored := _with_former_lists(today, own[key], former[key]):
                result[key] = restored
        elif is_edit(own[key]) and not _takes(today, own[key]):
            result[key] = former[key]
    return result


def _takes(items: Any, edits: Table) -> bool:
    try:
        return not isinstance(merged({"": items}, {"": edits})[""], dict)
    except SettingsError:
        return False
