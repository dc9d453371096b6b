"""The built-in locales: a folder each, and languages.toml. A _folder is only a parent."""

import os
from pathlib import Path

from polywer.plugin import LocaleFolder, hookimpl


@hookimpl
def polywer_locales() -> list[LocaleFolder]:
    here = Path(__file__).parent
    # Going by names alone saves a system call for each folder at every start.
    tags = (name for name in os.listdir(here) if name.replace("-", "").isalnum())  # noqa: PTH208
    return [LocaleFolder(name=tag, path=here / tag) for tag in tags]
