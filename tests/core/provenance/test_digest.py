import json
import os
import pickle
import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from babel.core import get_cldr_version

import polywer
from polywer import Pair, Recipe, RecipeError, Scorer
from polywer.components import libraries
from polywer.plugin import Library, Metric, Normalizer, Option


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


@pytest.fixture
def release(monkeypatch, tmp_path):
    """Makes a library look as if another release were installed."""
    real = libraries._metadata

    def release(library, old=None, new=None):
        text = metadata.distribution(library).read_text("METADATA")
        text = text.replace(f"Version: {metadata.version(library)}", "Version: 9999.1")
        text = text.replace(old, new) if old else text
        (tmp_path / "METADATA").write_text(text, encoding="utf-8")
        fields = metadata.Distribution.at(tmp_path).metadata
        monkeypatch.setattr(
            libraries, "_metadata", lambda name: fields if name == library else real(name)
        )

    return release


def using(install, library):
    install("metric", Metric(name="mine", summary="", unit="word", rate=sum, libraries=[library]))
    return Scorer("und", metrics="mine").recipes["mine"]


@pytest.mark.parametrize(
    "library",
    ["regex", "unicodedata2", "babel", "unicode-rbnf", Library("jieba", ["jieba/dict.txt"])],
)
def test_a_release_with_the_same_data_keeps_the_digest_and_is_recorded(library, install, release):
    before, name = using(install, library), libraries.name_of(library)
    release(name)
    after = using(install, library)
    assert after.digest == before.digest
    assert (before.releases[name], after.releases[name]) == (metadata.version(name), "9999.1")


def test_what_can_change_text_in_a_library_changes_it(install, release):
    before = {name: using(install, name).digest for name in ("regex", "num2words")}
    assert using(install, "babel")["metric"]["libraries"] == {"babel": f"CLDR {get_cldr_version()}"}
    release("num2words")
    assert using(install, "num2words").digest != before["num2words"]
    release("regex", "supports Unicode ", "supports Unicode 9")
    assert using(install, "regex").digest != before["regex"]


def test_a_library_counts_where_only_a_borrowed_speller_uses_it(release):
    # Filipino's own number words are data, but it also takes English ones from num2words.
    before = Scorer("fil")
    assert before.score("25 piso", "twenty five piso").primary.errors == 0
    release("num2words")
    assert Scorer("fil").recipes["wer"].digest != before.recipes["wer"].digest


def test_a_dictionary_counts_by_its_content(install, write, monkeypatch):
    monkeypatch.syspath_prepend(write("a_lexicon/__init__.py").parents[1])
    digests = set()
    for number, word in enumerate(["cat", "cat", "dog"]):
        write(f"a_lexicon/{number}.txt", word)
        digests.add(using(install, Library("pluggy", [f"a_lexicon/{number}.txt"])).digest)
    assert len(digests) == 2


def test_every_built_in_librarys_data_is_found():
    # Otherwise its release would quietly take the data's place in the digest.
    recipes = [
        *Scorer("zh", metrics="wer").recipes.values(),
        *Scorer("th", metrics="wer").recipes.values(),
    ]
    records = [record for recipe in recipes for _, record in recipe.parts()]
    versions = {name: text for record in records for name, text in record["libraries"].items()}
    assert [versions[name][:5] for name in ("jieba", "opencc", "pythainlp")] == ["data "] * 3
    assert libraries.text_version("regex").startswith("Unicode ")


def test_a_recipe_cannot_be_changed():
    recipe = Scorer("en").recipes["wer"]
    for change in (
        lambda: recipe.update(locale="de"),
        lambda: recipe["steps"].pop(),
        lambda: recipe["steps"][0]["options"].update(a=1),
        lambda: setattr(recipe, "digest", "0"),
    ):
        with pytest.raises((TypeError, AttributeError), match="cannot be changed"):
            change()
    assert pickle.loads(pickle.dumps(recipe)).signature == recipe.signature
    assert recipe.to_dict() == recipe == json.loads(json.dumps(recipe))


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
