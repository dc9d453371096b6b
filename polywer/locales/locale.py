"""A loaded locale."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from polywer.components.registry import Entry
from polywer.errors import PolywerError, SettingsError, unknown
from polywer.locales.files import TABLES, depth_of, has_path, merged
from polywer.locales.saved import FolderCopy

# Every locale has it, as part of the format of locale files.
DEFAULT_PROFILE = "standard"


class Locale(NamedTuple):
    """A language's settings.

    lineage: the tags whose files were merged, its own first.
    files: the tables of those files, its own last.
    entry: who registered it; None for a folder given by path.
    packages: the release of each plugin that gave it or one of its ancestors.
    copies: if it was given by path, its folder and then each parent folder.
    note: what the user should be told, where a language has no locale or no number words.
    """

    tag: str
    data: Mapping[str, Any]
    lineage: tuple[str, ...]
    files: Mapping[Path, Mapping[str, Any]]
    folder: Path
    entry: Entry | None
    packages: Mapping[str, str] = {}
    copies: tuple[FolderCopy, ...] = ()
    note: str | None = None

    @property
    def built_in(self) -> bool:
        return self.entry is not None and self.entry.built_in

    @property
    def is_fallback(self) -> bool:
        """Whether it is the root's rules, standing in for a language that has no locale."""
        return self.tag != self.lineage[0]

    @property
    def has_number_words(self) -> bool:
        numbers = self.data["steps"]["numbers"]
        listed = numbers["spellers"]["cardinal"].keys() & {"names", "words"}
        return bool(listed or numbers.get("cldr") or numbers.get("num2words"))

    @property
    def has_folder(self) -> bool:
        """False for a language that is a row of the table of languages."""
        return self.folder / "locale.toml" in self.files

    @property
    def own_files(self) -> Mapping[Path, Mapping[str, Any]]:
        return {path: table for path, table in self.files.items() if path.parent == self.folder}

    def profile(self, name: str) -> Mapping[str, Any]:
        profiles = self.data["profiles"]
        if not isinstance(name, str) or name not in profiles:
            raise SettingsError(unknown("profile", name, profiles))
        return merged({"units": self.data["units"], "costs": "unit", "options": {}}, profiles[name])

    def where(self, *keys: str) -> str:
        """The file that last set a key, and the key, for a message."""
        paths = [path for path, table in self.files.items() if has_path(table, keys)]
        return f"{paths[-1] if paths else self.folder}: {'.'.join(keys)}"

    def wrap_error(self, entry: Entry, error: Exception) -> PolywerError:
        """A component's error. If it starts with a key of this locale, the file is put first."""
        section = TABLES[entry.kind]
        message = f"{section}.{str(error).removeprefix(f'{section}.')}"
        if isinstance(error, SettingsError) and message.startswith(
            f"{section}.{entry.component.name}."
        ):
            depths = {path: depth_of(table, message) for path, table in self.files.items()}
            path = max(reversed(depths), key=depths.__getitem__)
            # The section, the component, and at least one key.
            if depths[path] > 2:
                return SettingsError(f"{path}: {message}")
        return entry.wrap_error(error)
