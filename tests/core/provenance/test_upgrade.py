"""The results in stored/0.1.0 were saved by that release. Its README has the commands."""

import json
import re
import shlex
import shutil
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

import polywer
from polywer import RecipeError, Scorer
from polywer.components import libraries
from polywer.replay.changes import former_tag

FILES = "ref.txt", "hyp.txt"


@pytest.fixture(autouse=True)
def stored(run, tmp_path):
    shutil.copytree(Path(__file__).parent / "stored" / "0.1.0", tmp_path, dirs_exist_ok=True)


def edited(path, change):
    """A saved result's first recipe, with a change."""
    recipe = next(iter(json.loads(Path(path).read_text("utf-8"))["recipes"].values()))
    change(recipe)
    return recipe


def step(recipe, name):
    return next(each for each in recipe["steps"] if each["name"] == name)


@pytest.mark.parametrize(
    "flags", [["--recipe", "lists.json"], ["--baseline", "lists.json", "--max-increase", "wer=0"]]
)
def test_the_command_that_a_refusal_names_makes_a_baseline_that_works(run, flags):
    refused = run("score", *FILES, "--missing", "skip", *flags)
    assert refused.status == 2
    assert "pip install polywer" not in refused.err
    assert len(refused.err.splitlines()) < 14
    command = refused.err.partition("new baseline: polywer ")[2].splitlines()[0]
    upgraded = run(*shlex.split(command))
    assert (upgraded.status, upgraded.out) == (0, "")
    assert f"From polywer 0.1.0 to {polywer.__version__}" in upgraded.err
    gates = "--baseline", "new.json", "--max-increase", "wer=0", "--max-increase", "drugs=0"
    assert run("score", *FILES, "--recipe", "new.json", *gates).status == 0
    assert run("score", "ref.txt", "worse.txt", "--recipe", "new.json", *gates).status == 1


def test_lists_options_metrics_and_reading_are_kept():
    options = {
        "fillers.mode": "keep",
        "equivalents.groups": [["k8s", "kubernetes"]],
        "terms:drugs.entries": ["metformin"],
    }
    fresh = polywer.score_files(
        *FILES, locale="en", metrics=["wer", "terms:drugs"], options=options, missing="skip"
    )
    upgraded = polywer.upgrade("lists.json")
    assert upgraded.to_dict()["scores"] == fresh.to_dict()["scores"]
    assert upgraded.report[0]["wer"].errors == 2
    upgraded.save("lists.json")
    assert polywer.upgrade("lists.json").changes == []


def test_a_folder_is_asked_for_once_and_then_travels_in_the_result(run):
    assert "give the folder with -l" in run("upgrade", "folder.json").err
    run("upgrade", "folder.json", "-l", "./clinic", save="new.json")
    shutil.rmtree("clinic")
    assert Scorer.from_recipe("new.json").score("metformin", "metformine")["wer"].errors == 0


def test_each_rows_locale_and_a_comparisons_method_are_kept():
    upgraded = polywer.upgrade("compared.json")
    assert {result.locale for result in upgraded.report} == {"en", "de"}
    method = upgraded.comparison.method
    assert (method.against, method.seed, method.resamples) == ("b", 7, 200)


def test_a_result_without_rules_needs_no_upgrade(run):
    gates = "--baseline", "none.json", "--max-increase", "wer=0"
    assert run("score", *FILES, "--recipe", "none.json", *gates).status == 0


def test_a_changed_hypothesis_does_not_slip_into_the_baseline(run):
    shutil.copy("worse.txt", "hyp.txt")
    with pytest.raises(RecipeError, match=r"hyp\.txt changed after lists\.json was saved"):
        polywer.upgrade("lists.json")
    told = run("upgrade", "lists.json", *FILES).err
    assert "hyp.txt: not those that were saved" in told
    assert "hyp (en): terms:drugs went from 0.00% (0 errors in 1) to 100.00% (1 error in 1)" in told
    Path("hyp.txt").unlink()
    assert "--recipe-only" in run("upgrade", "lists.json").err
    run("upgrade", "lists.json", "--recipe-only", save="recipes.json")
    assert Scorer.from_recipe("recipes.json").score("k8s", "kubernetes")["wer"].errors == 0


def test_each_kind_of_change_is_told():
    def change(recipe):
        step(recipe, "case")["revision"] = 0
        step(recipe, "tags")["data"] = "0"
        step(recipe, "brackets")["options"] |= {"mode": "old default", "gone": 1}
        recipe["steps"].append({**step(recipe, "unicode"), "name": "retired"})
        recipe["engine"]["libraries"]["regex"] = "1.0"
        for each in recipe["steps"]:
            each["libraries"].pop("regex", None)
        recipe["environment"]["changed"].append("brackets.gone")

    told = repr(polywer.upgrade(edited("lists.json", change)))
    for expected in (
        r"new rules: .*case",
        r"new locale data: .*tags",
        r'brackets.mode was "old default" and is "count"',
        r"brackets.gone: no longer an option",
        r"steps that are gone: .*retired",
        r"regex went from 1.0 to",
    ):
        assert re.search(expected, told)


def test_a_value_that_is_no_longer_valid_can_be_replaced():
    recipe = edited("lists.json", lambda r: step(r, "fillers")["options"].update(mode="old"))
    with pytest.raises(RecipeError, match=r"fillers\.mode 'old'.*--set"):
        polywer.upgrade(recipe)
    (new,) = polywer.upgrade(recipe, options={"fillers.mode": "drop"}).recipes
    assert step(new, "fillers")["options"]["mode"] == "drop"


def test_a_plugins_step_is_never_dropped():
    mine = {"name": "mine", "options": {}, "libraries": {}, "package": {"acme": "3"}}
    with pytest.raises(RecipeError, match="pip install acme==3"):
        polywer.upgrade(edited("lists.json", lambda recipe: recipe["steps"].append(mine)))


def test_requirements_of_an_old_result_pin_its_libraries_and_not_polywer_by_name(run):
    lines = run("requirements", "lists.json").out.splitlines()
    names = [line.partition("==")[0] for line in lines if not line.startswith("#")]
    assert {"regex", "unicodedata2", "num2words"} <= set(names)
    assert "polywer" not in names
    assert lines[1].startswith("# polywer 0.1.0: its source was not recorded")


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (
            {
                "url": "https://me:secret@example.org/polywer.git",
                "vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"},
            },
            "polywer @ git+https://example.org/polywer.git@abc123",
        ),
        (
            {"url": "file:///w/p.whl", "archive_info": {"hashes": {"sha256": "ff"}}},
            "polywer @ file:///w/p.whl#sha256=ff",
        ),
        (
            {"url": "file:///src/polywer", "vcs_info": {"vcs": "git", "commit_id": "abc123"}},
            "git+file:///src/polywer@abc123",
        ),
        ({"url": "file:///src/polywer", "dir_info": {}}, "polywer @ file:///src/polywer"),
    ],
)
def test_requirements_name_the_source_that_pip_recorded(record, line, monkeypatch):
    with monkeypatch.context() as patch:
        installed = SimpleNamespace(read_text=lambda _: json.dumps(record))
        patch.setattr(metadata, "distribution", lambda _: installed)
        url = libraries.source_of.__wrapped__("polywer")
    monkeypatch.setattr("polywer.pipeline.pipeline.source_of", {"polywer": url}.get)
    recipe = Scorer("en").recipes["wer"]
    lines = polywer.requirements(recipe).splitlines()
    assert line in lines
    assert f"regex=={metadata.version('regex')}" in lines
    assert "file:" not in json.dumps(recipe.to_publish())


def test_a_recipe_cannot_put_an_option_into_the_requirements():
    recipe = Scorer("und", "none").recipes["wer"].to_dict()
    recipe["environment"] |= {
        "python": "3\n--pre",
        "packages": {"--pre": "1", "a": "1\n--pre", "b": "1"},
        "sources": {"b": "https://example.org/b.whl --pre"},
    }
    assert all(line.startswith("#") for line in polywer.requirements(recipe).splitlines())


def test_a_language_that_has_gained_a_locale_keeps_its_own_settings():
    assert former_tag("ar", ["nl", "arz"]) == "arz"
    assert former_tag("sr-Latn", ["nl", "sr"]) == "sr"
    assert former_tag("de", ["nl", "my folder"]) is None
