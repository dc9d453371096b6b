"""The built-in locales: each folder here that has a locale.toml."""

from pathlib import Path

from polywer.plugin import LocaleFolder, hookimpl


@hookimpl
def polywer_locales() -> list[LocaleFolder]:
    files = Path(__file__).parent.glob("*/locale.toml")
    return [LocaleFolder(name=file.parent.name, path=file.parent) for file in files]
