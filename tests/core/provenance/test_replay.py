import json
import os
import pickle
import shutil
import sys
from pathlib import Path

import pytest

import polywer
from polywer import RecipeError, Scorer
from polywer.plugin import Metric, Option


def saved_recipe(metric="wer", **options):
    return json.loads(json.dumps(Scorer("en", metrics=metric, options=options).recipes[metric]))


def step(recipe, name):
    return next(each for each in recipe["steps"] if each["name"] == name)


def library(recipe, record, name, release):
    record["libraries"][name] = recipe["environment"]["packages"][name] = release


@pytest.fixture
def files(write):
    write("ref.txt", "u1 Um, we run k8s for $5", "u2 It's fine", "u3 never heard")
    write("hyp.txt", "u1 we run kubernetes for five dollars", "u2 it is fun")
    write("list.txt", "k8s = kubernetes")
    return "ref.txt", "hyp.txt"


@pytest.fixture
def saved(run, files):
    flags = ["-l", "en", "-m", "mer,wer", "--set", "fillers.mode=keep", "--missing", "skip"]
    flags += ["--equivalents", "list.txt", "--input-format", "kaldi"]
    ran = run("score", *files, *flags, "--json", save="saved.json")
    Path("list.txt").unlink()
    return json.loads(ran.out)


def test_a_saved_result_gives_the_same_result_with_no_other_flag(run, files, saved):
    again = run("score", *files, "--recipe", "saved.json", "--json")
    assert json.loads(again.out) == saved
    assert [(each["metric"], each["errors"]) for each in saved["scores"]] == [
        ("mer", 2),
        ("wer", 2),
    ]
    assert polywer.rescore("saved.json", *files) == polywer.load("saved.json")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-l", "de"], "no recipe for the locale 'de'"),
        (["-p", "basic"], "profile 'basic' contradicts"),
        (["-m", "cer"], "metric 'cer' contradicts"),
        (["--set", "fillers.mode=loose"], "Leave out fillers.mode"),
        (["--missing", "empty"], "--missing contradicts"),
        (["--input-format", "text"], "--input-format contradicts"),
        (["--pair", "document"], 'paired was "id"'),
    ],
)
def test_flags_that_contradict_it_are_refused(run, files, saved, flags, message):
    ran = run("score", *files, "--recipe", "saved.json", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_flags_may_repeat_it_and_new_inputs_are_pointed_out(run, write, saved):
    write("new.txt", "u1 um we run k8s for five dollars", "u2 it's fine", "u3 never heard")
    flags = ["-l", "en", "-p", "standard", "-m", "wer", "--set", "fillers.mode=keep"]
    ran = run("score", "ref.txt", "new.txt", "--recipe", "saved.json", *flags, "--json")
    assert [each["errors"] for each in json.loads(ran.out)["scores"]] == [0]
    assert "SHA-256 differs): new.txt" in ran.err
    assert "do not rank" in ran.err


def test_several_locales_are_each_replayed(run, write):
    rows = [("en", "It costs $5", "it costs five dollars"), ("km", "សួស្តី", "សួស្ត"), ("sw", "a", "b")]
    lines = [json.dumps({"lang": tag, "text": one, "pred_text": other}) for tag, one, other in rows]
    write("all.jsonl", *lines)
    first = run("score", "all.jsonl", "-p", "basic", "--json", save="saved.json")
    assert run("score", "all.jsonl", "--recipe", "saved.json", "--json").out == first.out
    assert (
        "a locale for each row"
        in run("score", "all.jsonl", "--recipe", "saved.json", "-l", "en").err
    )
    write("more.jsonl", lines[0].replace('"en"', '"de"'))
    assert (
        "no recipe for the locale 'de'" in run("score", "more.jsonl", "--recipe", "saved.json").err
    )
    assert Scorer.from_recipe("saved.json", "km").main == "cer"
    with pytest.raises(RecipeError, match="Choose one of: en, km, sw"):
        Scorer.from_recipe("saved.json")


def test_from_recipe_takes_whatever_holds_one(write):
    scorer = Scorer("en", metrics="wer", options={"equivalents.groups": [["k8s", "kubernetes"]]})
    result = scorer.score("k8s", "kubernetes")
    recipe = result["wer"].recipe
    path = write("recipe.json", "\ufeff" + json.dumps(recipe, sort_keys=True))
    for saved in recipe, result["wer"], result, result.to_dict(), scorer.recipes, path, str(path):
        again = pickle.loads(pickle.dumps(Scorer.from_recipe(saved)))
        assert again.score("k8s", "kubernetes") == result


def test_a_result_loads_back_whole(saved):
    report = polywer.load("saved.json")
    assert report.to_dict() == saved
    assert report[0].main == "wer"
    assert [len(each["sha256"]) for each in report.inputs] == [64, 64]
    assert (report[0] + report[0])["wer"].errors == 4
    fresh = Scorer.from_recipe(report).score(["It's fine", "Um, we run k8s for $5"], ["", ""])
    assert polywer.rank([fresh, report[0]])[0] is report[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: step(r, "case").update(revision=0), r"(?s)case.revision is 0 there.*upgrade"),
        (lambda r: step(r, "numbers").update(data="0"), r"(?s)numbers.data is.*polywer 0.0.1"),
        (lambda r: library(r, step(r, "case"), "absent", "2.0"), "missing.*absent==2.0"),
        (lambda r: library(r, r["engine"], "regex", "1"), "pip install regex==1"),
        (
            lambda r: r.update(unicode="9.0.0") or library(r, step(r, "case"), "unicodedata2", "9"),
            r"unicode is .*unicodedata2==9",
        ),
        (lambda r: r["steps"].pop(), "step list is"),
        (lambda r: r["metric"].update(name="x", package={"acme": "3"}), "'x' is not.*acme==3"),
        (lambda r: r["environment"].update(locale_package={"acme": "3"}), "locale.*acme==3"),
        (lambda r: r.update(profile="later"), "(?s)unknown profile 'later'.*polywer 0.0.1"),
        (lambda r: r.update(format=2), "format 2.*newer polywer"),
    ],
)
def test_what_this_installation_lacks_is_named_with_its_remedy(change, message):
    recipe = saved_recipe()
    recipe["environment"].update(polywer="0.0.1", locale_package={"polywer": "0.0.1"})
    assert Scorer.from_recipe(recipe).recipes["wer"].digest == polywer.Recipe(recipe).digest
    change(recipe)
    with pytest.raises(RecipeError, match=message):
        Scorer.from_recipe(recipe)


def test_a_model_is_found_again_or_asked_for(train):
    model = train("a.model", "walking", "talk")
    recipe = saved_recipe("subword", **{"subword.model": model})
    assert Scorer.from_recipe(recipe).recipes["subword"] == recipe
    moved = model.rename(model.with_name("moved.model"))
    with pytest.raises(RecipeError, match=r"is not there.*--set subword\.model=FILE"):
        Scorer.from_recipe(recipe)
    assert Scorer.from_recipe(recipe, options={"subword.model": moved})
    with pytest.raises(RecipeError, match="Give the file that it was made with"):
        Scorer.from_recipe(recipe, options={"subword.model": train("b.model", "running", "run")})


def test_a_locale_folder_is_replayed_from_the_json_alone(run, write, tmp_path):
    write("base/locale.toml", 'parent = "en"', '[steps.case.fold]\n"z" = "y"\n"x" = "y"')
    write("list.txt", "k8s = kubernetes")
    write("ours/locale.toml", 'parent = "../base"', 'steps.equivalents.groups = "list.txt"')
    files = write("ref.txt", "x k8s 5"), write("hyp.txt", "z kubernetes five")
    first = json.loads(run("score", *files, "-l", "./ours", "--json").out)
    assert str(tmp_path / "ours") not in json.dumps(first)
    write("saved.json", json.dumps(first, sort_keys=True))
    assert Scorer.from_recipe("saved.json", "./ours").recipes["wer"].digest in first["recipes"]
    write("base/locale.toml", 'parent = "en"')
    with pytest.raises(RecipeError, match="folder has changed"):
        Scorer.from_recipe("saved.json", "./ours")
    for name in "ours", "base":
        shutil.rmtree(name)
    Path("list.txt").unlink()
    for flags in [], ["-l", "ours"]:
        again = run("score", *files, "--recipe", "saved.json", "--json", *flags)
        assert json.loads(again.out)["scores"] == first["scores"]
    assert json.loads(run("upgrade", "saved.json").out)["scores"] == first["scores"]
    assert run("errors", *files, "--recipe", "saved.json").status == 0
    assert run("explain", *files, "--recipe", "saved.json").status == 0
    scorer = pickle.loads(pickle.dumps(Scorer.from_recipe("saved.json")))
    assert scorer.score("x k8s", "z kubernetes")["wer"].errors == 0


@pytest.mark.parametrize(
    "text",
    [
        "parent = 'FOLDER'",
        "steps.custom.function = 'named_module:f'\nprofiles.standard.steps.add = 'custom'",
        "steps.equivalents.groups = 'FOLDER/list.txt'",
        "profiles.standard.options.'equivalents.groups' = 'FOLDER/list.txt'",
    ],
)
def test_a_saved_locale_opens_no_file(text, write):
    folder = write("other/locale.toml").parent
    write("other/list.txt", "a = b")
    recipe = Scorer(write("ours/locale.toml").parent).recipes["wer"].to_dict()
    del step(recipe, "equivalents")["options"]["groups"]
    copy = recipe["environment"]["locale_folders"][0]
    copy["files"]["locale.toml"] = text.replace("FOLDER", folder.as_posix())
    with pytest.raises(RecipeError, match=r"was not saved|groups is absent there and \[\] here"):
        Scorer.from_recipe(recipe)


def test_compare_restores_its_method(run, write):
    lines = [f"word {letter} and more" for letter in "abcdefgh"]
    write("ref.txt", *lines)
    write("a.txt", *lines[:6], "x", "y")
    write("b.txt", "z", *lines[1:])
    write("c.txt", *lines)
    compare = "compare", "ref.txt", "a.txt", "b.txt", "--json"
    flags = "-l", "und", "--against", "a", "--seed", "7", "--resamples", "200"
    first = run(*compare, *flags, save="saved.json")
    assert run(*compare, "--recipe", "saved.json").out == first.out
    assert run("upgrade", "saved.json").out == first.out

    def method(*arguments):
        ran = run(*arguments, "--recipe", "saved.json")
        found = json.loads(ran.out)["comparison"]["method"]
        return found["against"], found["seed"], found["resamples"], "--against a" in ran.err

    assert method(*compare, "--seed", "0") == ("a", 0, 200, False)
    assert method("compare", "ref.txt", "b.txt", "c.txt", "--json") == (None, 7, 200, True)


def test_nothing_that_a_recipe_names_is_imported(write, monkeypatch):
    monkeypatch.syspath_prepend(write("named_module.py", "").parent)
    for change in (
        lambda r: r["steps"][0].update(name="named_module", package={"named_module": "1"}),
        lambda r: r["steps"][0]["libraries"].update(named_module="1"),
        lambda r: r["tokenizer"].update(name="named_module:split"),
        lambda r: r.update(locale=str(write("sw/locale.toml", "").parent)),
        lambda r: step(r, "equivalents")["options"].update(groups=str(write("l.txt", "a = b"))),
    ):
        change(recipe := saved_recipe())
        with pytest.raises(RecipeError):
            Scorer.from_recipe(recipe)
    assert "named_module" not in sys.modules


def test_a_plugin_is_never_handed_a_path_from_a_recipe(install, write):
    seen = []
    options = {
        "code": Option(None, "", file=True),
        "module": Option("", "", parse=lambda value: seen.append(value) or value),
    }
    install("metric", Metric(name="mine", summary="", unit="word", rate=sum, options=options))
    path = write("code.py", "")
    recipe = saved_recipe("mine", **{"mine.code": path, "mine.module": "named_module"})
    seen.clear()
    with pytest.raises(RecipeError, match="not opened just because"):
        Scorer.from_recipe(recipe)
    assert Scorer.from_recipe(recipe, options={"mine.code": path}).recipes["mine"] == recipe
    assert "named_module" not in seen


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys):
        yield value, key
        yield from places(value[key])


def test_a_damaged_file_gives_a_message_and_no_traceback(run, write):
    write("a.txt", "one two")
    arguments = ["score", "a.txt", "a.txt"]
    saved = json.loads(run(*arguments, "-l", "und", "-p", "basic", "-m", "wer", "--json").out)
    recipe = next(iter(saved["recipes"].values()))
    for content, parts in (saved, {**saved, "recipes": 0}), (recipe, recipe):
        for holder, key in list(places(parts)):
            good = holder[key]
            for holder[key] in None, [{}], "x":
                try:
                    polywer.rescore(content, "a.txt", "a.txt")
                except polywer.PolywerError as error:
                    assert "\n\n" not in str(error)
            holder[key] = good
    recipe["profile"] = "none"
    for text, message in (
        (json.dumps(saved), "was changed"),
        ("WER 5%", "not the JSON"),
        ("[]", "object"),
    ):
        write("bad.json", text)
        ran = run(*arguments, "--recipe", "bad.json")
        assert ran.status == 2
        assert "bad.json" in ran.err
        assert message in ran.err


def test_diff_lists_recipes_references_and_inputs(run, write, files, saved):
    assert run("diff", "saved.json", "saved.json", "--check") == (0, "The two do not differ.\n", "")
    run("score", *files, "-l", "en", "--missing", "empty", "--json", save="other.json")
    ran = run("diff", "saved.json", "other.json")
    for expected in (
        'steps.fillers.options.mode: "keep" against',
        'steps.equivalents.options.groups: [["k8s", "kubernetes"]] against []',
        "en: 2 pairs with digest",
        'reading.missing: "skip" against "empty"',
        "only the first has mer in en",
        "cannot be ranked",
    ):
        assert expected in ran.out
    assert (ran.status, run("diff", "saved.json", "other.json", "--check").status) == (0, 1)
    write("recipe.json", json.dumps(Scorer("und", "none", "cer").recipes["cer"]))
    assert 'locale: "en" against "und"' in run("diff", "saved.json", "recipe.json").out


def test_the_methods_sentence_comes_from_the_recipe(run, files, saved):
    sentence = polywer.load("saved.json")[0].methods
    for expected in (
        "match error rate (MER) and word error rate (WER)",
        f"polywer {polywer.__version__}",
        'locale "en", profile "standard"',
        'fillers.mode = "keep"',
        "our own list of 1 entry",
        "regex ",
        saved["scores"][1]["signature"],
    ):
        assert expected in sentence
    assert "brackets.mode" not in sentence
    assert (
        run("score", *files, "--recipe", "saved.json", "--format", "methods").out == sentence + "\n"
    )
    assert "left as written" in polywer.score("a", "a", profile="none").methods


def test_kaldi_lines(run, files):
    ran = run("score", *files, "-p", "none", "--missing", "empty", "--format", "kaldi")
    assert ran.out.splitlines() == [
        "%WER 90.00 [ 9 / 10, 2 ins, 3 del, 4 sub ] [PARTIAL]",
        "%SER 100.00 [ 3 / 3 ]",
        "Scored 3 sentences, 1 not present in hyp.",
    ]
    assert "wer|und|none" in ran.err
    ran = run("score", "ref.txt", "ref.txt", "-p", "none", "-m", "cer", "--format", "kaldi")
    assert ran.out.startswith("%WER 0.00 [ 0 / 41, 0 ins, 0 del, 0 sub ]\n%SER 0.00 [ 0 / 3 ]\n")


@pytest.mark.parametrize(
    "edit", [{"rate": 0.01}, {"errors": 0}, {"sums": {}}, {"sums": {"hits": 1}}]
)
def test_a_score_that_contradicts_its_counts_is_refused(saved, edit):
    saved["scores"][1] |= edit
    with pytest.raises(RecipeError, match="changed after it was saved"):
        polywer.load(saved)


def test_a_replay_says_when_the_same_files_give_other_figures(files, saved):
    row = saved["scores"][1]
    row["sums"] = {name: 2 * count for name, count in row["sums"].items()}
    row |= {name: 2 * row[name] for name in (*row["sums"], "errors", "length")}
    assert "is not what the recipe holds" in polywer.rescore(saved, *files).notes[-1]


def test_a_saved_result_is_not_scored_as_a_table(files, saved):
    with pytest.raises(polywer.InputError, match="this is a saved result"):
        polywer.score_files("saved.json", files[1])


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no paths here")
@pytest.mark.parametrize(
    "command",
    [
        "compare ref.txt one.txt two.txt --recipe",
        "normalize ref.txt --recipe",
        "upgrade",
    ],
)
def test_a_saved_result_may_come_from_a_pipe(run, write, command):
    write("ref.txt", "a b"), write("one.txt", "a c"), write("two.txt", "a b")
    saved = run("compare", "ref.txt", "one.txt", "two.txt", "-l", "en", "-p", "none", "--json")
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as stream:
        stream.write(saved.out)
    try:
        ran = run(*command.split(), f"/dev/fd/{reading}")
    finally:
        os.close(reading)
    assert ran.status == 0, ran.err


def test_compare_names_a_recipe_that_is_not_json(run, write):
    write("ref.txt", "a b"), write("broken.json", "{")
    assert "broken.json" in run("compare", "ref.txt", "ref.txt", "--recipe", "broken.json").err
