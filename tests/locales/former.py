"""Writes und/former/: what the built-in locales had in polywer 0.1.0 and no longer have.

python -m tests.locales.former

It reads that release from the git history. Run it after taking anything out of a built-in locale.
"""

import io
import json
import re
import subprocess
import tarfile
import tempfile
from functools import cache, reduce
from pathlib import Path

from polywer.locales.files import merged, parse_files, read_folder, read_toml
from polywer.locales.loading import load_locale

RELEASE = "3d929ea"
ROOT = load_locale("und").folder
NUMBERS = ("steps", "numbers")
HEADER = "# Written by `python -m tests.locales.former`. Only a third party's child reads it.\n"


def released_folders(target):
    """Unpacks the release's locales, and returns their folder, or None without the history."""
    command = ["git", "archive", RELEASE, "locales/polywer_locales"]
    try:
        packed = subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path = Path(target, member.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return Path(target, "locales", "polywer_locales")


def parent_of(folder):
    name = read_toml(folder / "locale.toml").get("parent", "und").removeprefix("../")
    return None if folder.name == "und" else folder.with_name(name)


@cache
def merged_data(folder):
    inherited = merged_data(parent) if (parent := parent_of(folder)) else {}
    return reduce(merged, parse_files(folder, read_folder(folder)).values(), inherited)


def lost(then, now, path=()):
    """(table, key, value) for all forms and pieces, and for other values that `now` lacks."""
    for key, value in then.items():
        today = now.get(key)
        if path in ((*NUMBERS, "forms"), (*NUMBERS, "pieces")):
            yield path, key, value
        elif path[:3] == (*NUMBERS, "tables") and len(path) > 3:
            # Entries are followed by their spellings.
            continue
        elif isinstance(value, dict) and (isinstance(today, dict) or len(path) < 3):
            yield from lost(value, today or {}, (*path, key))
        elif isinstance(value, list):
            if not isinstance(today, list) or any(item not in today for item in value):
                yield path, key, value
        elif today is None and path[:2] == NUMBERS:
            yield path, key, value


def written(value):
    if isinstance(value, dict):
        items = ", ".join(f"{key_of(key)} = {written(item)}" for key, item in value.items())
        return f"{{ {items} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return json.dumps(value, ensure_ascii=False)


def key_of(name):
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else written(name)


def lost_by(folder):
    # No tag selects a folder that is only a parent.
    is_tag = not folder.name.startswith("_")
    today = load_locale(folder.name).data if is_tag else merged_data(ROOT.with_name(folder.name))
    return list(lost(merged_data(folder), today))


def text_of(folder):
    inherited = lost_by(parent) if (parent := parent_of(folder)) else []
    tables = {}
    for path, key, value in (row for row in lost_by(folder) if row not in inherited):
        if path[0] != "scripts":
            tables.setdefault(path, []).append(f"{key_of(key)} = {written(value)}\n")
    return "".join(f"\n[{'.'.join(map(key_of, path))}]\n{''.join(tables[path])}" for path in tables)


def main():
    target = ROOT / "former"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        for path in sorted(released_folders(temporary).glob("*/locale.toml")):
            if text := text_of(path.parent):
                (target / f"{path.parent.name}.toml").write_text(HEADER + text, encoding="utf-8")


if __name__ == "__main__":
    main()
