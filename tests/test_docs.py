"""The manual's examples do what it says."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import polywer
from polywer.cli import main

ROOT = Path(__file__).parents[1]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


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
    runner = doctest.DocTestRunner(optionflags=LOOSELY)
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


def is_shown(printed, shown):
    """Whether the texts agree, where `...` stands for anything."""
    return doctest.OutputChecker().check_output(shown, printed, LOOSELY)


def run(line, capsys):
    """Runs `polywer ARGUMENTS [> FILE]`, and returns its exit status and what it printed."""
    command, _, target = line.removeprefix("polywer ").partition(" > ")
    status = main(shlex.split(command, comments=True))
    printed = capsys.readouterr().out
    if target:
        Path(target).write_text(printed, "utf-8")
    return status, printed


@pages_with(" docs/examples/reference.txt ")
def test_commands_on_the_sample_files_run(page, copy_of_examples, capsys):
    lines = re.findall(r"(?m)(?:^ *|\$ |&& )(polywer .*docs/examples/.*)$", page.read_text("utf-8"))
    assert lines
    for line in lines:
        status, printed = run(line, capsys)
        # A failed gate is what some examples show.
        assert status in (0, 1), line
        assert printed


@pages_with("$ cd docs/examples")
def test_sessions_print_what_the_page_shows(page, copy_of_examples, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    start = Path.cwd()
    for session in fenced(page, "console"):
        for step in re.split(r"(?m)^\$ ", session)[1:]:
            line, _, shown = step.partition("\n")
            if line.startswith("cd "):
                monkeypatch.chdir(start / line.removeprefix("cd "))
                continue
            status, printed = run(line, capsys)
            assert status == 0, line
            assert is_shown(printed, shown or "..."), f"{line}\n{printed}"


@pytest.mark.parametrize(
    ("page", "language"), [("tutorial", "text"), ("guides/publish-a-benchmark", "toml")]
)
def test_a_quoted_file_is_the_sample_file(page, language):
    samples = [
        path for path in (ROOT / "docs/examples").rglob("*") if path.suffix in (".txt", ".toml")
    ]
    blocks = fenced(ROOT / f"docs/{page}.md", language)
    assert blocks
    assert set(blocks) <= {path.read_text("utf-8") for path in samples}


def test_the_readme_shows_the_errors_that_each_tool_counts():
    table = re.findall(
        r"(?m)^\| `(.*?)`.*? \| `(.*?)`.* \| (\d+) \| (\d+) \| (\d+) \|$",
        (ROOT / "README.md").read_text("utf-8"),
    )
    for locale, row in zip(["en", "zh", "hi", "en", "th"], table, strict=True):
        reference, hypothesis, *shown = row
        # The profile none counts as jiwer does.
        counted = [
            polywer.score(reference, hypothesis, locale, profile).primary.errors
            for profile in ("none", "whisper", "standard")
        ]
        assert counted == list(map(int, shown)), row


def test_the_pages_that_source_files_name_exist():
    sources = [
        path
        for folder in ("polywer", "plugins", "locales")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".pyx", ".toml", ".txt")
    ]
    text = "\n".join(path.read_text("utf-8") for path in sources)
    named = set(re.findall(r"docs/[a-z/-]+\.md", text))
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
