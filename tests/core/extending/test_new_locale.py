"""`polywer locale new`, and the package that the tutorial builds."""

import re
import runpy
import tomllib
from pathlib import Path

import pytest

from polywer import Scorer, conformance

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "examples/polywer-swahili"


def run_tests_in(path):
    tests = [test for name, test in runpy.run_path(path).items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


@pytest.mark.parametrize(
    ("tag", "main", "written", "said"),
    [
        ("af", "wer", "2 000 2,5", "tweeduisend twee komma vyf"),
        ("am", "wer", "25", "ሃያ አምስት"),
        ("hi-Latn", "wer", "3", "3"),
        ("ii", "cer", "3", "3"),
        ("km", "cer", "3", "បី"),
        ("qaa", "wer", "3", "3"),
        ("en-NG", "wer", "1/2/2020", "february first twenty twenty"),
    ],
)
def test_a_new_folder_works_at_once(tag, main, written, said, run):
    assert run("locale", "new", tag).status == 0
    scorer = Scorer(f"./{tag}")
    assert (scorer.main, scorer.normalize(written)) == (main, said)
    conformance.require(f"./{tag}", only=["data", "cases"])


def test_it_says_whether_the_language_is_covered_already(run):
    assert "covers it already with am (numbers)" in run("locale", "new", "am").out
    assert "No source has number words" in run("locale", "new", "qaa").out


def test_the_commented_examples_are_valid(run):
    run("locale", "new", "su")
    for path in Path("su").glob("*.toml"):
        example = r"""(?m)^# (?=\[[\w.]+\]$|("[^"]+"|[\w.]+) = )"""
        path.write_text(re.sub(example, "", path.read_text("utf-8")), "utf-8")
    said = Scorer("./su").normalize("Dr. Colour, um, 5% at 3:00")
    assert said == "doctor color lima percent at tilu o'clock"


@pytest.mark.parametrize(("name", "flags"), [("sw", []), ("polywer-sw", ["--package"])])
def test_nothing_is_overwritten(name, flags, run):
    Path(name).mkdir()
    Path(name, "locale.toml").write_text("mine")
    refused = run("locale", "new", "sw", *flags)
    assert (refused.status, "is there already" in refused.err) == (2, True)
    assert [path.read_text() for path in Path(name).iterdir()] == ["mine"]


@pytest.mark.parametrize("tag", ["Swahili", "../sw", "", "x-mine"])
def test_what_is_no_tag_is_refused(tag, run):
    refused = run("locale", "new", tag)
    assert (refused.status, "BCP 47" in refused.err) == (2, True)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("tag", "selector"), [("ml", "ml"), ("de", "de-x-plugin")])
def test_a_new_package_passes_its_own_test(tag, selector, run, install):
    assert f"-l {selector}" in run("locale", "new", tag, "--package").out
    root = Path(f"polywer-{tag}").resolve()
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["entry-points"] == {"polywer": {root.name: f"polywer_{tag}"}}
    install(package=root.name, path=root)
    run_tests_in(root / "tests/test_locale.py")


def test_the_example_package_passes_its_tests(install):
    install(package=EXAMPLE.name, path=EXAMPLE)
    run_tests_in(EXAMPLE / "tests/test_swahili.py")


def test_the_tutorials_code_is_the_example_packages():
    sources = [
        path.read_text("utf-8") for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml")
    ]
    blocks = re.findall(
        r"(?s)```(?:python|toml)\n(.*?)```", (DOCS / "guides/add-a-language.md").read_text("utf-8")
    )
    assert blocks
    assert [block for block in blocks if not any(block in source for source in sources)] == []
