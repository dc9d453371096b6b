"""The built-in locales: each folder here that has a locale.toml. A _folder is only a parent."""

from pathlib import Path

from polywer.plugin import LocaleFolder, hookimpl


@hookimpl
def polywer_locales() -> list[LocaleFolder]:
    files = Path(__file__).parent.glob("[!_]*/locale.toml")
    return [LocaleFolder(name=file.parent.name, path=file.parent) for file in files]
