import sys
from textwrap import dedent
from typing import NamedTuple

import pytest

from polywer.api import score as api
from polywer.cli import main
from polywer.components import libraries
from polywer.components.registry import registry
from polywer.locales import loading as locales


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    return lambda *arguments: Ran(main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def folder(tmp_path):
    """Writes a locale folder. Each keyword is a file's name without .toml."""

    def folder(name="xx", locale="", **files):
        (tmp_path / name).mkdir(parents=True)
        for stem, text in {"locale": locale, **files}.items():
            (tmp_path / name / f"{stem}.toml").write_text(dedent(text), "utf-8")
        return tmp_path / name

    return folder


def forget_plugins():
    for kept in (
        registry,
        libraries._metadata,
        libraries.source_of,
        locales._for_tag,
        locales._registered,
        api._kept_scorer,
    ):
        kept.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would. Without source, its module must be under `path`."""
    modules = []

    def install(source=None, package="acme", path=None):
        site, module = tmp_path / "site", package.replace("-", "_")
        record = site / f"{module}-0.1.0.dist-info"
        record.mkdir(parents=True)
        (record / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {package}\nVersion: 0.1.0\n"
        )
        (record / "entry_points.txt").write_text(f"[polywer]\n{package} = {module}\n")
        if source is not None:
            header = "from pathlib import Path\nfrom polywer.plugin import *\n"
            (site / f"{module}.py").write_text(header + dedent(source), "utf-8")
        modules.append(module)
        monkeypatch.syspath_prepend(site)
        monkeypatch.syspath_prepend(path or site)
        forget_plugins()

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] in modules]:
        del sys.modules[name]
    if modules:
        forget_plugins()


@pytest.fixture
def provide(install):
    """Installs a package that gives one component, written as an expression."""

    def provide(kind, component, package="acme", prelude=""):
        hook = f"\n@hookimpl\ndef polywer_{kind}s():\n    yield {component}\n"
        install(dedent(prelude) + hook, package)

    return provide
