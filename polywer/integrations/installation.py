"""What decides the recipes of all locales, for a fraction of the cost of building them."""

import hashlib
import re
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from polywer.components.libraries import canonical_name, is_installed, release_of
from polywer.components.registry import KINDS, Registry, registry
from polywer.errors import RecipeError
from polywer.locales import tags as locale_tags
from polywer.locales.languages import table_path
from polywer.version import VERSION


class Installation(NamedTuple):
    """One process's locales and libraries, as plain data.

    locale_files: a digest of polywer's version and of every locale's files.
    releases: of each plugin, and of each installed library that polywer or a plugin requires.
    """

    locales: tuple[str, ...]
    locale_files: str
    releases: Mapping[str, str]

    def require_same_locales(self) -> None:
        """Raises `RecipeError` unless this process has the same locales."""
        here = installation()
        # One locale more or fewer can change which of them a row's tag selects.
        if odd := set(here.locales) ^ set(self.locales):
            raise _mismatch(f"their locales: only one has {', '.join(sorted(odd))}")
        if here.locale_files != self.locale_files:
            raise _mismatch("their version of polywer, or in a locale's files")

    def require_release(self, package: str, release: str) -> None:
        """Raises `RecipeError` if it has another release of a package."""
        if (own := self.releases.get(canonical_name(package), release)) != release:
            raise _mismatch(f"their release of {package}: {release} against {own}")


def _mismatch(what: str) -> RecipeError:
    return RecipeError(
        f"this worker and the process that made the BatchScorer differ in {what}. Install the "
        "same packages on both."
    )


def installation() -> Installation:
    """This process's."""
    return Installation(tuple(locale_tags.tags()), *_digest_and_releases(registry()))


@cache
def _digest_and_releases(installed: Registry) -> tuple[str, dict[str, str]]:
    plugins = (entry for entry in installed.all("locale") if not entry.built_in)
    digest = hashlib.sha256(VERSION.encode())
    for folder in table_path().parent, *(Path(entry.component.path) for entry in plugins):
        for path in sorted(folder.rglob("[!.]*.toml"), key=Path.as_posix):
            # Git changes line endings from one system to another.
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    packages = {entry.package for kind in KINDS for entry in installed.all(kind)}
    packages = set(filter(is_installed, packages))
    requirements = (line for package in packages for line in metadata.requires(package) or ())
    names = packages | {re.split(r"[^\w.-]", line)[0] for line in requirements}
    releases = {
        canonical_name(name): release_of(name) for name in sorted(names) if is_installed(name)
    }
    return digest.hexdigest(), releases
