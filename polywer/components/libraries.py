"""What a recipe records about an installed package: its release, its data and its source."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from polywer.errors import PluginError


@dataclass(frozen=True)
class Library:
    """A library whose releases change a component's output only through its data files.

    A digest of those files goes into the recipe's digest, and the release is recorded outside it.

    Attributes:
        name: the distribution's, as pip knows it.
        data: patterns for the files, each from its top-level package, such as "jieba/dict.txt".
            With none, the library has no part in the digest.
    """

    name: str
    data: Sequence[str] = ()


def release_of(name: str) -> str:
    """The installed release of a distribution. Raises `PluginError` if there is none."""
    return str(_metadata(name)["Version"])


def is_installed(name: str) -> bool:
    try:
        return bool(name and release_of(name))
    except PluginError:
        return False


def name_of(library: str | Library) -> str:
    return library if isinstance(library, str) else library.name


def canonical_name(name: str) -> str:
    """A distribution's name, in the one spelling of PEP 503."""
    return re.sub("[-_.]+", "-", name).lower()


def text_version(library: str | Library) -> str | None:
    """The version of whatever in a library can change a text. None if nothing can.

    That is its release, unless something more exact is known and can be found.
    """
    name = name_of(library)
    release = release_of(name)
    if isinstance(library, Library):
        return (_data_digest(tuple(library.data)) or release) if library.data else None
    find = _DATA_VERSIONS.get(canonical_name(name))
    return (find and find()) or release


@cache
def source_of(name: str) -> str | None:
    """The URL that pip can install a distribution from again. None if it came from an index.

    Installers record it in direct_url.json (PEP 610), with the commit if it is a repository's.
    """
    try:
        record = json.loads(metadata.distribution(name).read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    if "url" not in record:
        return None
    url, fragments = _without_credentials(record["url"]), []
    if repository := record.get("vcs_info"):
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    elif sha256 := record.get("archive_info", {}).get("hashes", {}).get("sha256"):
        fragments.append(f"sha256={sha256}")
    if subdirectory := record.get("subdirectory"):
        fragments.append(f"subdirectory={subdirectory}")
    return f"{url}#{'&'.join(fragments)}" if fragments else url


def _without_credentials(url: str) -> str:
    """Results get published. Only SSH's usual user, git, is kept, and no query."""
    parts = urlsplit(url)
    user, _, host = parts.netloc.rpartition("@")
    return f"{parts.scheme}://{parts.netloc if user == 'git' else host}{parts.path}"


@cache
def _metadata(name: str) -> metadata.PackageMetadata:
    try:
        return metadata.metadata(name)
    except metadata.PackageNotFoundError:
        raise PluginError(f"this needs the library {name}. Run: pip install {name}") from None


@cache
def _data_digest(patterns: tuple[str, ...]) -> str | None:
    """None if a pattern finds nothing, as when a release has moved its files."""
    digest = hashlib.sha256()
    for pattern in patterns:
        if not (paths := _files(pattern)):
            return None
        for path in paths:
            digest.update(path.read_bytes())
    return f"data {digest.hexdigest()[:12]}"


def _files(pattern: str) -> list[Path]:
    """The files that match a pattern such as "jieba/*.txt". The package is not imported."""
    package, _, within = pattern.partition("/")
    spec = find_spec(package)
    folders = (spec and spec.submodule_search_locations) or ()
    paths = (path for folder in folders for path in Path(folder).glob(within))
    return sorted(paths, key=Path.as_posix)


def _regex_unicode() -> str | None:
    """regex states it in its description, and nowhere in its code."""
    description = str(_metadata("regex").json.get("description"))
    found = re.search(r"supports (Unicode \d+(?:\.\d+)*)", description)
    return found[1] if found else None


def _unicodedata_unicode() -> str:
    import unicodedata2

    return f"Unicode {unicodedata2.unidata_version}"


def _babel_cldr() -> str | None:
    """The first item in Babel's global.dat. Its `get_cldr_version` unpickles all 470 kB of that."""
    for path in _files("babel/global.dat"):
        with path.open("rb") as file:
            if found := re.search(rb"(?s)cldr.+?version\D+(\d+)", file.read(64)):
                return f"CLDR {found[1].decode()}"
    return None


# The libraries that carry a standard's data, for any component that names them.
_DATA_VERSIONS: Mapping[str, Callable[[], str | None]] = {
    "regex": _regex_unicode,
    "unicodedata2": _unicodedata_unicode,
    "babel": _babel_cldr,
    # It does not say which version of CLDR its rules are from, so the rules stand for that.
    "unicode-rbnf": lambda: _data_digest(("unicode_rbnf/**/*.xml",)),
}
