"""The manual's examples do what it says."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from polywer.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def pages_with(text):
    pages = [page for page in PAGES if text in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture
def copy_of_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)


@pages_with(">>> ")
def test_python_examples_print_what_the_page_shows(page, copy_of_examples):
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0


@pages_with("](")
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def fenced(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.parametrize("name", ["internals/alignment", "reference/formats", "reference/inputs"])
def test_scripts_run(name, copy_of_examples):
    scripts, names = fenced(ROOT / f"docs/{name}.md", "python"), {}
    assert scripts
    for script in scripts:
        exec(script, names)


@pages_with(" docs/examples/reference.txt ")
def test_commands_on_the_sample_files_run(page, copy_of_examples, capsys):
    lines = re.findall(r"(?m)(?:^ *|\$ |&& )polywer (.*docs/examples/.*)$", page.read_text("utf-8"))
    assert lines
    for line in lines:
        command, _, target = line.partition(" > ")
        # A failed gate is what some examples show.
        assert main(shlex.split(command, comments=True)) in (0, 1), line
        printed = capsys.readouterr().out
        assert printed
        if target:
            Path(target).write_text(printed, "utf-8")
