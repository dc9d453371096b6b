import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

import polywer
from polywer import Pair, Recipe, RecipeError, Scorer
from polywer.pipeline import assembly, pipeline
from polywer.plugin import Metric, Normalizer, Option


def digest(locale="en", profile="standard", metric="wer", **options):
    named = {name.replace("__", "."): value for name, value in options.items()}
    return Scorer(locale, profile, metric, named).recipes[metric].digest


def test_every_setting_changes_the_digest():
    digests = [
        digest(),
        digest("und"),
        digest(profile="basic"),
        digest(metric="cer"),
        digest(metric="cer", cer__graphemes=True),
        digest(fillers__mode="keep"),
        digest(equivalents__groups=[["a", "b"]]),
        digest(equivalents__groups=[["a", "c"]]),
    ]
    assert len(set(digests)) == len(digests)


def test_a_default_that_is_spelled_out_and_other_metrics_do_not():
    assert digest(brackets__mode="count") == digest()
    assert Scorer("en", metrics=["cer", "wer"]).recipes["wer"].digest == digest()


def test_files_count_by_content_and_not_by_path(write, train):
    one, other = write("a.txt", "k8s = kubernetes"), write("b/c.txt", "# ours", "k8s\tkubernetes")
    assert digest(equivalents__groups=one) == digest(equivalents__groups=other)
    model, second = train("a.model", "walking", "talk"), train("b.model", "running", "run")
    moved = shutil.copy(model, other.parent / "moved.model")
    digests = [digest(metric="subword", subword__model=each) for each in (model, moved, second)]
    assert digests[0] == digests[1] != digests[2]


def test_a_locale_folder_counts_by_its_data(write):
    text = '[steps.case.fold]\n"x" = "{}"'
    for parent, letter in ("a", "y"), ("b", "y"), ("c", "z"):
        write(f"{parent}/.keep")
        folder = write(f"{parent}/sw/locale.toml", text.format(letter)).parents[2]
    digests = [digest(folder / parent / "sw") for parent in "abc"]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize("library", ["num2words", "regex", "unicodedata2"])
def test_a_library_that_produces_text_changes_the_digest(library, monkeypatch):
    before, real = digest(), assembly.library_version
    for module in assembly, pipeline:
        monkeypatch.setattr(
            module, "library_version", lambda name: "0" if name == library else real(name)
        )
    assert digest() != before


def test_the_unicode_version_changes_it_and_pythons_does_not(monkeypatch):
    before = digest()
    monkeypatch.setattr(sys, "version", "3.99.0 (main)")
    assert digest() == before
    monkeypatch.setattr("unicodedata2.unidata_version", "1.0.0")
    assert digest() != before


def test_only_a_plugin_in_use_changes_it(install):
    before = digest()
    install("normalizer", Normalizer(name="unused", summary="", build=lambda _: str.upper))
    assert digest() == before
    digests = set()
    for version in "1.0", "1.1":
        metric = Metric(name="mine", summary="", unit="word", rate=lambda sums: 0.0)
        install("metric", metric, version=version)
        digests.add(digest(metric="mine"))
    assert len(digests) == 2


def test_the_hash_seed_and_the_folder_do_not_change_it(tmp_path):
    code = (
        "import polywer; from polywer.recipes.recipe import digest_of;"
        "print(polywer.Scorer('en').recipes['wer'].digest, digest_of({'words': set('abcdef')}))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for seed in "12"
    }
    assert [output.split()[0] for output in outputs] == [digest()]


def test_data_that_has_no_stable_form_is_refused(install):
    install("metric", Metric(name="mine", summary="", unit="word", rate=sum, data={"f": object()}))
    with pytest.raises(polywer.PluginError, match=r"acme-asr.*not a JSON value"):
        digest(metric="mine")


def test_a_tool_that_rewrites_the_json_keeps_the_digest(install):
    options = {"weight": Option(1.0, "")}
    install("metric", Metric(name="mine", summary="", unit="word", rate=sum, options=options))
    recipe = Scorer("en", metrics="mine").recipes["mine"]
    rewritten = json.dumps(recipe, sort_keys=True).replace('"weight": 1.0', '"weight": 1')
    assert Recipe(json.loads(rewritten)).digest == recipe.digest


def test_adding_or_ordering_different_recipes_lists_the_differences():
    one = polywer.score("a b", "a", "en")
    other = polywer.score("a b", "a", "en", options={"fillers.mode": "keep"})
    for refused in (
        lambda: one + other,
        lambda: one["wer"] + other["wer"],
        lambda: one["wer"] < other["wer"],
        lambda: one["wer"] >= other["wer"],
        lambda: polywer.rank([one, other]),
    ):
        with pytest.raises(RecipeError, match=r'steps\.fillers\.options\.mode: ".*" against "'):
            refused()


def test_the_digest_of_references_ignores_order_and_batches_but_not_pairing():
    scorer = Scorer("en")

    def of(*references, keep=True):
        return scorer.score(references, ["x"] * len(references), utterances=keep)

    whole = of("a", "b", "b").references
    assert of("b", "a", "b").references == whole
    assert (of("b") + of("a", "b", keep=False)).references == whole
    assert pickle.loads(pickle.dumps(of("a", "b", "b")["wer"])).references.digest == whole
    others = [of("a", "b"), of("a"), of("a\nb\nb"), of("a", "b", "B"), of("a", "b", "b", "")]
    assert whole not in [other.references for other in others]
    marked = scorer.score_pairs([Pair("{ a / b }", "a", alternations=True)])
    assert marked.references != of("{ a / b }").references


def test_ranking_needs_the_same_references():
    scorer = Scorer("en", metrics=["wer", "wip"])
    good = scorer.score(["a b", "c"], ["a b", "c"], system="good")
    bad = scorer.score(["c", "a b"], ["c", "a x"], system="bad")
    assert polywer.rank([bad, good]) == polywer.rank([bad, good], "wip") == [good, bad]
    assert good["wer"] < bad["wer"]
    with pytest.raises(RecipeError, match=r"different references.*good against whole"):
        polywer.rank([good, scorer.score("a b c", "a b c", system="whole")])
