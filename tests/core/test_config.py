import json
from pathlib import Path

import pytest

from polywer.cli import main

SETTINGS = """
paths = ["ref.txt", "out/*.txt"]
locale = "en"
metric = ["wer", "cer"]
equivalents = "same.txt"
against = "one"

[{prefix}set]
fillers.mode = "keep"
"cer.graphemes" = true

[{prefix}compare]
resamples = 200
seed = 7
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "ref.txt": "we run kubernetes\nit works",
        "out/one.txt": "we run k8s\num it works",
        "out/two.txt": "we ran k8s\nit works",
        "same.txt": "kubernetes = k8s",
        "bench.toml": SETTINGS.format(prefix=""),
        "pyproject.toml": "[project]\n[tool.polywer]" + SETTINGS.format(prefix="tool.polywer."),
    }
    for name, text in files.items():
        Path("project", name).parent.mkdir(parents=True, exist_ok=True)
        Path("project", name).write_text(text)


def run(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def errors(content):
    return {s["system"]: s["errors"] for s in content["scores"] if s["metric"] == "wer"}


@pytest.mark.parametrize("name", ["bench.toml", "pyproject.toml"])
def test_inputs_and_settings_come_from_the_file_and_its_folder(project, capsys, name):
    content = run(capsys, "compare", "--config", f"project/{name}")
    assert errors(content) == {"one": 1, "two": 1}
    method = content["comparison"]["method"]
    assert (method["against"], method["seed"], method["resamples"]) == ("one", 7, 200)
    assert "|graphemes|" in content["scores"][1]["signature"]


def test_flags_override_the_file_and_keys_of_other_commands_are_passed_over(project, capsys):
    paths = "project/ref.txt", "project/out/one.txt"
    flags = "--set", "fillers.mode=drop", "-m", "wer,cer,mer"
    content = run(capsys, "score", *paths, "--config=project/bench.toml", *flags)
    assert errors(content) == {"one": 0}
    assert [score["metric"] for score in content["scores"]] == ["wer", "cer", "mer"]
    assert "|graphemes|" in content["scores"][1]["signature"]


def test_no_file_is_read_unasked(project, capsys, monkeypatch):
    monkeypatch.chdir("project")
    assert errors(run(capsys, "score", "ref.txt", "out/two.txt", "-l", "en"))["two"] > 1


def test_a_gate_in_the_file_fails_the_run_and_the_file_is_not_overwritten(project, capsys):
    Path("gate.toml").write_text(
        'paths = ["project/ref.txt", "project/out/two.txt"]\nlocale = "en"\nmax = { wer = "1%" }'
    )
    assert main(["score", "--config", "gate.toml"]) == 1
    assert main(["score", "--config", "gate.toml", "--html", "gate.toml"]) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('locael = "en"', "unknown key 'locael'. Did you mean 'locale'"),
        ('[score]\nagainst = "one"', "unknown key 'against'"),
        ('profile = ["basic", "none"]', "profile: takes one value"),
        ('jobs = "many"', "jobs: argument -j/--jobs: invalid int value"),
        ('json = "yes"', "json: must be true or false"),
        ("locale = en", "is not valid TOML"),
        ("[tool.other]", "has no table [tool.polywer]"),
    ],
)
def test_a_fault_names_the_file_and_the_key(project, capsys, text, message):
    Path("bad.toml").write_text(text)
    assert main(["score", "--config", "bad.toml"]) == 2
    error = capsys.readouterr().err
    assert error.startswith("polywer: bad.toml")
    assert message in error
