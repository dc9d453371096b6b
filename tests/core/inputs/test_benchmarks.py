"""Data sets, path patterns and further references in files."""

import json
from pathlib import Path

import pytest

import polywer
from polywer import run
from polywer.cli import main

SAID = "one red cat sat down"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        is_rows = isinstance(content, list)
        Path(name).write_text("\n".join(map(json.dumps, content)) if is_rows else content, "utf-8")


def heard(errors):
    return " ".join(["x"] * errors + SAID.split()[errors:])


def table(errors, rows=1, **cells):
    return [{"id": n, "ref": SAID, "hyp": heard(errors + n % 2), **cells} for n in range(rows)]


def errors(*paths, **settings):
    report = polywer.score_files(*paths, **{"profile": "basic"} | settings)
    return {(result.system, result.test_set): result.primary.errors for result in report}


def test_a_dataset_column_is_a_dimension_in_which_ids_may_start_again():
    write({"a.jsonl": table(1, dataset="read", lang="ca") + table(3, dataset="calls", lang="ca")})
    assert errors("a.jsonl") == {("a", "read/ca"): 1, ("a", "calls/ca"): 3}
    assert errors("a.jsonl", locale="en") == {("a", "read/en"): 1, ("a", "calls/en"): 3}
    assert errors("a.jsonl", dataset_column="none", pair="line") == {("a", "ca"): 4}
    assert polywer.score_files("a.jsonl").rows()[1]["dataset"] == "calls"


def test_two_tables_are_paired_within_each_data_set():
    write(
        {
            "ref.csv": "id,corpus,text\nu1,read,a b\nu2,read,c d\nu1,calls,e f\nu2,calls,g h",
            "hyp.csv": "id,corpus,text\nu2,calls,g h\nu1,read,a b\nu1,calls,e x\nu2,read,c d",
            "part.csv": "id,corpus,text\nu1,read,a b\nu2,read,c d",
        }
    )
    how = {"locale": "en", "dataset_column": "corpus"}
    assert errors("ref.csv", "hyp.csv", **how) == {("hyp", "read/en"): 0, ("hyp", "calls/en"): 1}
    with pytest.raises(polywer.InputError, match="has no rows of the data set 'calls'"):
        errors("ref.csv", "part.csv", **how)
    assert errors("ref.csv", "part.csv", missing="skip", **how) == {("part", "read/en"): 0}
    assert errors("ref.csv", "part.csv", missing="empty", **how)["part", "calls/en"] == 4


def test_tags_that_share_a_locale_are_not_pooled_but_spellings_of_one_tag_are():
    tags = ["zh-CN", "zh_tw", "zh-HK", "zh-TW", "en-US", "de", "deu", "German"]
    write({"a.jsonl": [{"ref": "a", "hyp": "b", "lang": tag} for tag in tags]})
    expected = {"zh-CN": 1, "zh-TW": 2, "zh-HK": 1, "en": 1, "de": 3}
    assert {key[1]: count for key, count in errors("a.jsonl").items()} == expected
    assert errors("a.jsonl", locale="zh") == {("a", "zh"): 8}
    comparison = polywer.compare(["a"] * 8, {"a": ["b"] * 8}, columns={"language": tags})
    assert comparison.locales == sorted(expected)
    saved = polywer.score_files("a.jsonl")
    assert polywer.rescore(saved.to_dict(), "a.jsonl") == saved


def test_a_pattern_names_systems_data_sets_and_languages():
    names = [
        "fleurs_ca",
        "fleurs_pt_br",
        "common_voice_ca",
        "common_voice_zh-CN",
        "common_voice_zh-TW",
    ]
    write({f"out/{system}/{name}.jsonl": table(2) for system in "ab" for name in names})
    write({"out/a/fleurs_summary.jsonl": "{}", "out/.cache/fleurs_ca.jsonl": "{}"})
    report = polywer.score_files("out/{system}/{dataset}_{lang}.jsonl", profile="basic")
    sets = ["common_voice/ca", "fleurs/ca", "fleurs/pt", "common_voice/zh-CN", "common_voice/zh-TW"]
    assert [(each.test_set, each.system) for each in report] == [(t, s) for t in sets for s in "ab"]
    assert "left out 1 file in which {lang} is no language tag" in report.notes[0]


def test_a_name_that_can_be_cut_in_two_ways_needs_its_values_listed():
    write({"large_v3_read.jsonl": table(1)})
    with pytest.raises(polywer.InputError, match="in two ways: with system 'large' and dataset"):
        errors("{system}_{dataset}.jsonl", locale="en")
    assert errors("{system}_{dataset=read,calls}.jsonl", locale="en") == {
        ("large_v3", "read/en"): 1
    }


def test_files_are_paired_by_the_id_in_their_names():
    files = {"ref/1_clean.txt": SAID, "ref/2_clean.txt": SAID, "ref/1_raw.txt": "other words"}
    for system, count in ("out", 1), ("more", 2):
        files |= {f"{system}/{n}.asr.json": json.dumps({"text": heard(count)}) for n in "12"}
    write(files)
    found = errors("ref/{id}_clean.txt", "out/{id}.asr.json", "more/{id}.asr.json", locale="en")
    assert found == {("out", "en"): 2, ("more", "en"): 4}
    assert errors("ref/{id}_clean.txt", "{system}/{id}.asr.json", locale="en") == found


def test_a_file_goes_to_the_pattern_that_says_most_of_it():
    write({"1.txt": SAID, "1.asr.txt": heard(1), "2.txt": SAID, "2.asr.txt": heard(2)})
    assert errors("{id}.txt", "{id}.asr.txt", locale="en") == {("asr", "en"): 3}


def test_references_may_lie_among_the_systems_files_and_serve_several_data_sets():
    write({f"ref_{lang}.txt": SAID for lang in ("ca", "de", "fr")})
    write({"whisper_ca.txt": heard(1), "whisper_de.txt": heard(2), "mms_deu.txt": heard(3)})
    report = polywer.score_files("ref_{lang}.txt", "{system}_{lang}.txt", profile="basic")
    found = {(each.system, each.locale): each.primary.errors for each in report}
    assert found == {("whisper", "ca"): 1, ("whisper", "de"): 2, ("mms", "de"): 3}
    assert "ref_fr.txt: no system has results for it, so it was left out." in report.notes
    assert errors("ref_{lang}.txt", "whisper_{lang}.txt", locale="en").keys() == {
        ("whisper", "ca"),
        ("whisper", "de"),
    }
    write({"clean/ca.txt": SAID, "noisy/ca.txt": heard(4)})
    assert errors("ref_{lang}.txt", "{dataset}/{lang}.txt")["hypothesis", "noisy/ca"] == 4


def test_a_system_column_names_the_systems_even_where_a_file_has_one():
    write({"ca.jsonl": table(1, model="a") + table(2, model="b"), "de.jsonl": table(3, model="b")})
    assert errors("{lang}.jsonl") == {("a", "ca"): 1, ("b", "ca"): 2, ("b", "de"): 3}


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["{system}/{lang}.txt"], "a/ca.txt is only one side, and no reference was found"),
        (["ref_{lang}.txt", "{system}/{lang}.txt"], "a/de.txt is only one side, and no reference"),
        (["ref_{lang}.txt", "{system}/ca.txt"], "only one of ref_{lang}.txt and"),
        (["ref_ca.txt", "{system}/*.txt"], "a/ca.txt and a/de.txt both match"),
        (["{system}/{langauge}.txt"], "Did you mean 'lang'"),
        (["{system}/{lang}.csv"], "no file matches this pattern"),
    ],
)
def test_a_pattern_that_cannot_be_meant_is_explained(paths, message, capsys):
    write({f"{s}/{lang}.txt": SAID for s in "ab" for lang in ("ca", "de")} | {"ref_ca.txt": SAID})
    assert main(["score", *paths, "-l", "en"]) == 2
    assert message in capsys.readouterr().err


def test_the_table_is_the_same_by_any_route_and_replays(capsys, monkeypatch):
    rows = {}
    for at, (system, dataset, lang) in enumerate(
        (s, d, x) for s in "abc" for d in ("read", "calls") for x in ("ca", "de")
    ):
        write({f"{system}/{dataset}_{lang}.jsonl": table(at % 4, 8)})
        rows.setdefault(f"{system}.jsonl", []).extend(table(at % 4, 8, dataset=dataset, lang=lang))
    write(rows)
    pattern = "{system}/{dataset}_{lang}.jsonl"

    def compared(*arguments):
        assert main(["compare", "--json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    saved = compared(pattern, "-p", "basic")
    write({"saved.json": json.dumps(saved)})
    assert saved["comparison"] == polywer.compare(*rows, profile="basic").to_dict()["comparison"]
    assert saved == compared(pattern, "-p", "basic", "--export", "rows.csv")
    monkeypatch.setattr(run, "WORTH_SHARING", 0)
    assert saved == compared(pattern, "--recipe", "saved.json", "-j", "2")
    assert main(["compare", pattern, "--export", "a/read_ca.jsonl"]) == 2


TWO = {
    "id": "u1",
    "first": "we go home now",
    "second": "we went home today",
    "hyp": "we went home now",
}


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        ({"a.jsonl": [TWO]}, {"ref_column": ["first", "second"]}),
        ({"a.jsonl": [{"references": [TWO["first"], TWO["second"]], "hyp": TWO["hyp"]}]}, {}),
        ({"a.csv": "ref,hyp\n\"['we go home now', 'we went home today']\",we went home now"}, {}),
        (
            {"r.jsonl": [TWO], "h.jsonl": [{"id": "u1", "text": TWO["hyp"]}]},
            {"ref_column": ["first", "second"]},
        ),
        (
            {"r.jsonl": [TWO], "h.txt": TWO["hyp"]},
            {"ref_column": ["first", "second"], "pair": "document"},
        ),
        (
            {"r.txt": "we go\nhome now", "h.txt": "we went\nhome now"},
            {"also_reference": "lines.txt"},
        ),
        ({"r.txt": "we go home now", "h.txt": TWO["hyp"]}, {"also_reference": Path("lines.txt")}),
        (
            {"r.txt": "u_1 we go\nu_2 home now", "h.txt": "u_2 home now\nu_1 we went"},
            {"also_reference": ["ids.txt"]},
        ),
        (
            {"a.csv": "id,ref,hyp\nu_1,we go,we went\nu_2,home now,home now"},
            {"also_reference": "ids.txt"},
        ),
    ],
)
def test_every_way_to_give_further_references(files, settings):
    write(files | {"lines.txt": "we went\nhome today", "ids.txt": "u_3 other words\nu_1 we went"})
    report = polywer.score_files(*files, locale="en", **settings)
    assert (report[0].primary.errors, report[0].primary.length) == (0, 4)
    again = {name: value for name, value in settings.items() if name == "also_reference"}
    assert polywer.rescore(report.to_dict(), *files, **again) == report


def test_a_further_reference_that_lacks_a_text_does_not_excuse_silence():
    write(
        {"r.txt": "u_1 we go\nu_2 home now", "h.txt": "u_1 we go\nu_2", "more.txt": "u_1 we went"}
    )
    report = polywer.score_files("r.txt", "h.txt", locale="en", also_reference="more.txt")
    assert report[0].primary.deletions == 2
    assert any("lacks 1 of the first reference's 2 texts" in note for note in report.notes)
    with pytest.raises(polywer.RecipeError, match="--also-reference"):
        polywer.rescore(report.to_dict(), "r.txt", "h.txt")


def test_a_cell_of_tokens_is_not_taken_for_several_references():
    write({"a.jsonl": [{"ref": SAID.split(), "hyp": SAID}]})
    with pytest.raises(polywer.InputError, match="Join the words"):
        errors("a.jsonl", locale="en")


def test_a_file_for_each_language_without_a_pattern_gets_advice():
    write({f"whisper_{lang}.jsonl": table(1, 6, lang=lang) for lang in ("ca", "de")})
    comparison = polywer.compare("whisper_ca.jsonl", "whisper_de.jsonl", profile="basic")
    assert "give a pattern such as '{system}_{lang}.csv'" in comparison.notes[-1]
