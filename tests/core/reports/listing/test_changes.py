import json
import random

import pytest

import polywer
from polywer.cli import main
from polywer.support.terminal import width


def changes(reference, old, new, locale="en", **settings):
    before, after = (
        polywer.score(reference, each, locale=locale, **settings) for each in (old, new)
    )
    return polywer.list_changes(after, against=before)


def written(found):
    return [(each.kind, each.reference.text, each.old.text, each.new.text) for each in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("take one pill daily", "Take 1 pill, daily.", []),
        ("take one bill daily", "take one bill daily.", []),
        ("take one bill daily", "take one pill daily", [("fixed", "pill", "bill", "pill")]),
        ("take one pill daily", "take pill daily", [("introduced", "one", "one", "")]),
        ("take one pill daily", "take one big pill daily", [("introduced", "", "", "big")]),
        ("take one bill daily", "take one hill daily", [("changed", "pill", "bill", "hill")]),
        (
            "take won pill daily",
            "take one bill daily",
            [("fixed", "one", "won", "one"), ("introduced", "pill", "pill", "bill")],
        ),
        (
            "take won bill daily",
            "take one bill daily",
            [("fixed", "one pill", "won bill", "one bill")],
        ),
    ],
)
def test_each_place_is_fixed_introduced_or_changed(old, new, expected):
    assert written(changes("Take one pill daily.", old, new)) == expected


@pytest.mark.parametrize("profile", ["standard", "none"])
@pytest.mark.parametrize("metric", ["wer", "cer"])
def test_the_changes_add_up_to_the_difference_in_errors_and_fit_the_width(profile, metric):
    words = ["a", "The", "$25", "125", "um,", "he's", "北京", "ม้า", "twenty", "five", "…"]
    draw = random.Random(3)
    said = [draw.choices(words, k=draw.randrange(12)) for _ in range(300)]

    def misheard(word):
        return word if draw.random() < 0.75 else " ".join(draw.choices(words, k=draw.randrange(3)))

    def heard():
        return [" ".join(map(misheard, ["", *each])) for each in said]

    references = list(map(" ".join, said))
    found = changes(references, heard(), heard(), profile=profile, metrics=metric)
    (system,) = found.systems
    assert system.introduced - system.fixed == system.score.errors - system.old_score.errors
    lines = found.to_text(width=40).split("\n")
    assert max(width(line) for line in lines if line.startswith("  ")) <= 40


def test_a_term_that_broke_comes_before_a_word_that_flips_both_ways():
    said = ["take the metformin"] * 4 + ["see the nurse"] * 11
    old = said[:4] + ["see a nurse"] * 5 + said[9:]
    new = ["take the met forming"] * 4 + said[4:9] + ["see a nurse"] * 6
    options = {"terms.entries": ["metformin"]}
    (system,) = changes(said, old, new, metrics=["wer", "terms"], options=options).systems
    assert system.terms == [
        ("metformin", "terms", 0, 4),
        ("metformin", None, 0, 4),
        ("the", None, 5, 6),
    ]
    assert system.pairs[0][1:] == (0, 0, 2, 3)


def test_results_that_were_scored_differently_are_refused():
    old, new = (
        polywer.score("a b", "a c", locale="en", profile=name) for name in ("none", "basic")
    )
    with pytest.raises(polywer.RecipeError):
        polywer.list_changes(new, against=old)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {
        "ref": ["a,We fly to Lisbon.", "b,It did not rain."],
        "old": ["a,we fly to Lisburn", "b,it did not rain"],
        "new": ["b,it did rain", "a,we fly to Lisbon"],
    }
    for name, rows in files.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,text", *rows]))

    def command(*options):
        status = main(["errors", "ref.csv", "old.csv", "new.csv", "-l", "en", *options])
        return status, *capsys.readouterr()

    return command


@pytest.mark.parametrize("old", ["old", "old.csv", "./old.csv"])
def test_the_command_takes_the_old_system_by_name_or_path(run, old):
    status, out, _ = run("--against", old)
    assert status == 0
    assert "  REF  It did [not] rain.\n  OLD         [not]\n  NEW         [*]\n" in out
    assert "old → new (en): WER 12.50% → 12.50%. 1 error fixed, and 1 introduced." in out


def test_changes_as_lines_and_as_json(run):
    lines = run("--against", "old", "--view", "lines")[1].splitlines()
    assert lines[0].endswith("a  fixed  We fly to [-Lisbon-]{+Lisburn+}.")
    (system,) = json.loads(run("--against", "old", "--json", "--id", "b")[1])["systems"]
    assert [(each["kind"], each["new"]["line"]) for each in system["changes"]] == [
        ("introduced", 2)
    ]


def test_an_unknown_baseline_is_named(run):
    status, _, error = run("--against", "olde")
    assert status == 2
    assert "'olde'" in error


def test_a_baseline_file_that_is_no_input_is_asked_for(run, tmp_path):
    (tmp_path / "older.csv").touch()
    status, _, error = run("--against", str(tmp_path / "older.csv"))
    assert status == 2
    assert "Give it after the reference too" in error


def test_systems_that_chose_different_alternatives_are_compared_word_for_word():
    said = "{ i am / i'm } sure that it { works / does work } today"
    found = changes(
        said, "i am shore that it works today", "i'm sure that it does work to", profile="sclite"
    )
    assert written(found) == [
        ("fixed", "sure", "shore", "sure"),
        ("introduced", "today", "today", "to"),
    ]
