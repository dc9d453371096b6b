import json

import pytest

import polywer
from polywer.cli import main
from tests.shared_data import DATA, needs_data

REFERENCE = "take the metformin tablet in New York"


def counts(score):
    return score.substitutions, score.deletions, score.insertions, score.length


def scores(capsys, *arguments):
    assert main(["score", *map(str, arguments), "-l", "en", "--json"]) == 0
    return polywer.load(json.loads(capsys.readouterr().out))[0]


def test_each_error_goes_to_one_of_the_two_rates():
    result = polywer.score(
        REFERENCE,
        "take aspirin the metaphor tablet um in new york right now",
        "en",
        metrics=["wer", "bwer", "uwer"],
        options={"bwer.entries": ["Metformin", "aspirin", "New York"]},
    )
    assert counts(result["bwer"]) == (1, 0, 1, 3)
    assert counts(result["uwer"]) == (0, 0, 2, 4)
    assert counts(result["wer"]) == (1, 0, 3, 7)


def test_a_missed_term_says_what_it_was_heard_as():
    entries = ["metformin", "new york", "tablet"]
    result = polywer.score(
        [REFERENCE, "a tablet a day"],
        ["take met forming tablet in Newark", "a a day"],
        "en",
        metrics=["terms:own", "bwer"],
        options={"terms:own.entries": entries, "bwer.entries": entries[:1]},
    )
    assert result["terms:own"].figures["heard_as"] == {
        "metformin → met forming": 1,
        "new york → newark": 1,
        "tablet → (nothing)": 1,
    }
    assert result["bwer"].figures["heard_as"] == {"metformin → met forming": 1}
    assert result.utterances[0].findings("terms:own")[0].hypothesis.text == "met forming"


@pytest.mark.parametrize(
    "cell", ["red; blue", '"red, blue"', "red|blue", '"[""red"", ""blue""]"', "\"['red', 'blue']\""]
)
def test_a_column_gives_each_utterance_its_own_list(cell, tmp_path, capsys):
    path = tmp_path / "results.csv"
    path.write_text(f"text,pred_text,rare\nred or blue,bed or blue,{cell}\nred car,bed car,\n")
    result = scores(capsys, path, "--terms-column", "rare")
    assert (counts(result["bwer"]), counts(result["uwer"])) == ((1, 0, 0, 2), (1, 0, 0, 3))
    assert main(["score", str(path), "-l", "en", "--terms-column", "rear"]) == 2
    assert "'rare'" in capsys.readouterr().err


def test_a_parquet_column_may_hold_lists(tmp_path, capsys):
    polars = pytest.importorskip("polars")
    rows = {"text": ["red car", "blue"], "pred_text": ["bed car", "blue"], "rare": [["red"], None]}
    polars.DataFrame(rows).write_parquet(tmp_path / "results.parquet")
    result = scores(capsys, tmp_path / "results.parquet", "--terms-column", "rare")
    assert counts(result["bwer"]) == (1, 0, 0, 1)


def test_every_list_of_terms_is_bwers_list(tmp_path, capsys):
    texts = {"ref": "red or blue", "hyp": "bed or blue", "warm": "red", "cold": "blue"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    lists = "--terms", tmp_path / "warm", "--terms", tmp_path / "cold"
    result = scores(capsys, tmp_path / "ref", tmp_path / "hyp", *lists, "-m", "uwer,bwer")
    assert (result["bwer"].rate, result["uwer"].rate) == (0.5, 0)


def test_a_list_is_needed():
    with pytest.raises(polywer.SettingsError, match="--terms-column"):
        polywer.Scorer("en", metrics="uwer")


@needs_data
def test_the_published_figures(capsys):
    result = scores(capsys, DATA / "biasing.jsonl", "-p", "none", "--terms-column", "terms")
    assert [round(100 * result[name].rate, 3) for name in ("bwer", "uwer")] == [14.077, 2.371]
